package dev.settle.planning.formats;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.CostSource.MatchedProfile;
import dev.settle.planning.formats.CostSource.Origin;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a problem file keeps of the graph that it was made from, so that results carry the same
 * caveats and splits have the same form.
 *
 * @param numbered whether a split writes the names of the nodes as numbers
 * @param namesOutside the ops that a split may list, though they are no part of the step
 */
record Provenance(CostSource costs, CostedStep step, boolean numbered, Set<String> namesOutside) {
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

  static Provenance of(Workload workload) {
    return new Provenance(
        workload.costs(), workload.step(), workload.numbered(), workload.namesOutside());
  }

  void writeTo(ObjectNode root) {
    ObjectNode source = root.putObject("costs").put("source", costs.origin().toString());
    source.put("unknownShapes", costs.unknownShapes());
    if (costs.profile().isPresent()) {
      source.put("profileTime", costs.profile().get().milliseconds());
      source.put("matchedShare", costs.profile().get().share());
    }
    costs.notes().forEach(source.putArray("notes")::add);

    ObjectNode what = root.putObject("step");
    step.signature().ifPresent(name -> what.put("signature", name));
    step.fetches().forEach(what.putArray("fetches")::add);
    step.batch().ifPresent(size -> what.put("batch", size));
    what.put("guessed", step.isGuess()).put("opsOutside", step.opsOutside());
    new TreeSet<>(step.unsizedTasks()).forEach(what.putArray("unsizedTasks")::add);
    new TreeSet<>(namesOutside).forEach(what.putArray("namesOutside")::add);
    root.put("numbered", numbered);
  }

  static Provenance read(Json root, Problem problem) {
    Optional<Json> step = root.find("step");
    boolean numbered =
        root.isSet("numbered")
            && IntStream.range(0, problem.taskCount())
                .allMatch(task -> NUMBER.matcher(problem.task(task).name()).matches());
    return new Provenance(
        root.find("costs").map(Provenance::costs).orElse(CostSource.GIVEN),
        step.map(json -> step(json, problem)).orElse(CostedStep.WHOLE_GRAPH),
        numbered,
        step.map(json -> Set.copyOf(texts(json, "namesOutside"))).orElse(Set.of()));
  }

  private static CostSource costs(Json json) {
    json.requireKnown("source", "unknownShapes", "profileTime", "matchedShare", "notes");
    Json source = json.get("source");
    Origin origin =
        Arrays.stream(Origin.values())
            .filter(known -> known.toString().equalsIgnoreCase(source.text()))
            .findFirst()
            .orElseThrow(() -> source.expected("file, profile or shapes"));
    Optional<MatchedProfile> profile =
        json.find("profileTime")
            .map(time -> new MatchedProfile(time.cost(), json.get("matchedShare").cost()));
    return new CostSource(origin, count(json, "unknownShapes"), texts(json, "notes"), profile);
  }

  private static CostedStep step(Json json, Problem problem) {
    json.requireKnown(
        "signature", "fetches", "batch", "guessed", "opsOutside", "unsizedTasks", "namesOutside");
    return new CostedStep(
        json.find("signature").map(Json::text),
        texts(json, "fetches"),
        json.find("batch").map(size -> OptionalLong.of(size.count())).orElse(OptionalLong.empty()),
        count(json, "opsOutside"),
        json.isSet("guessed"),
        json.entries("unsizedTasks").stream()
            .map(task -> task.index(problem.taskCount(), "task"))
            .collect(Collectors.toSet()));
  }

  private static int count(Json owner, String key) {
    return (int) Math.min(owner.find(key).map(Json::count).orElse(0L), Integer.MAX_VALUE);
  }

  private static List<String> texts(Json owner, String key) {
    return owner.entries(key).stream().map(Json::text).toList();
  }
}
