package dev.settle.planning.run;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.settle.planning.Device;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.CostSource;
import dev.settle.planning.formats.CostedStep;
import dev.settle.planning.formats.Stage;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Violation;
import java.util.OptionalDouble;
import java.util.Set;

/** Writes a score or a plan as one JSON object. */
public final class ResultJson {
  private static final int VERSION = 1;

  private ResultJson() {}

  /** Describes a placement that the user gave. */
  public static String of(Workload workload, Score score) {
    return withDetails(headline(workload, score), workload, score).toPrettyString();
  }

  /** Describes what a method found, with the device of each node. */
  public static String of(Workload workload, Outcome outcome) {
    Problem problem = workload.problem();
    ObjectNode json = headline(workload, outcome.score());
    json.put("lowerBound", outcome.lowerBound());
    put(json, "gap", outcome.gap());
    json.put("method", outcome.method());
    ObjectNode placement = withDetails(json, workload, outcome.score()).putObject("placement");
    for (int task = 0; task < problem.taskCount(); task++) {
      placement.put(problem.task(task).name(), problem.device(outcome.plan().device(task)).name());
    }
    workload.devicesOutside(outcome.plan()).forEach(placement::put);
    return json.toPrettyString();
  }

  private static ObjectNode headline(Workload workload, Score score) {
    CostedStep step = workload.step();
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("version", VERSION).put("objective", workload.problem().objective().toString());
    put(json, "value", score.value());
    json.put(
        "note",
        "The value" + step.condition() + (step.isGuess() ? ", is " : " is ") + Score.CAVEAT + ".");
    step.batch().ifPresent(size -> json.put("batch", size));
    json.put("feasible", score.feasible());
    if (workload.costs().origin() != CostSource.Origin.FILE) {
      ObjectNode what = json.putObject("step").put("signature", step.signature().orElse(null));
      step.fetches().forEach(what.putArray("fetches")::add);
      what.put("opsOutside", step.opsOutside()).put("guessed", step.isGuess());
    }
    return json;
  }

  private static ObjectNode withDetails(ObjectNode json, Workload workload, Score score) {
    CostSource costs = workload.costs();
    ObjectNode source = json.putObject("costs");
    source.put("source", costs.origin().toString()).put("unknownShapes", costs.unknownShapes());
    costs
        .profile()
        .ifPresent(
            profile ->
                source
                    .put("profileTime", profile.milliseconds())
                    .put("matchedShare", profile.share()));
    costs.notes().forEach(source.putArray("notes")::add);
    ArrayNode violations = json.putArray("violations");
    for (Violation violation : score.violations()) {
      violations
          .addObject()
          .put("code", violation.rule().code())
          .put("message", violation.message());
    }
    Set<Device> unsized = workload.step().devicesOfUnknownMemory(score);
    ArrayNode devices = json.putArray("devices");
    for (Score.Usage usage : score.usage()) {
      ObjectNode device = devices.addObject().put("name", usage.device().name());
      device.put("nodes", usage.tasks()).put("load", usage.load()).put("memory", usage.memory());
      if (unsized.contains(usage.device())) {
        device.put("unknownMemory", true);
      }
    }
    for (Stage stage : workload.stages(score)) {
      ObjectNode entry = json.withArrayProperty("stages").addObject();
      entry.put("device", stage.device()).put("operations", stage.operations());
      stage.layers().forEach(entry.putArray("layers")::add);
      stage.scopes().forEach(entry.putArray("scopes")::add);
      stage.lines().forEach(entry.putArray("lines")::add);
      stage.arguments().forEach(entry.putArray("arguments")::add);
    }
    return json;
  }

  private static void put(ObjectNode json, String key, OptionalDouble number) {
    number.ifPresentOrElse(value -> json.put(key, value), () -> json.putNull(key));
  }
}
