package dev.settle.planning.run;

import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.planning.Objective;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.Json;
import dev.settle.planning.formats.JsonGraph;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.models.ModelWorkload;
import dev.settle.planning.models.Setting;
import dev.settle.planning.models.Step;
import dev.settle.planning.programs.ProgramWorkload;
import dev.settle.tensorflow.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads any kind of graph that can be planned. */
public final class Workloads {
  private Workloads() {}

  /**
   * Reads a StableHLO program or a TensorFlow model if there is a setting for one, and otherwise a
   * graph in JSON.
   *
   * @throws InputException if the file is of the other kind, unreadable, or no valid problem
   */
  public static Workload read(Path graph, Goal goal, Optional<Setting> setting) {
    return read(graph, Set.of(), goal, setting);
  }

  /** Reads likewise, and from a SavedModel the meta graph with these tags, if any is given. */
  public static Workload read(Path graph, Set<String> tags, Goal goal, Optional<Setting> setting) {
    return open(graph, tags, goal, setting).apply(goal.objective());
  }

  /**
   * Reads a graph once, and returns what makes its workload under any objective, with the goal's
   * link speed. Both steps fail as {@link #read} does.
   */
  public static Function<Objective, Workload> open(
      Path graph, Set<String> tags, Goal goal, Optional<Setting> setting) {
    if (setting.isEmpty()) {
      if (Files.isDirectory(graph) || graph.toString().matches(".*\\.(pb|pbtxt|meta)")) {
        throw new InputException(graph, "a model needs a cluster, as in --devices cpu=1,gpu=4");
      }
      if (graph.toString().matches(".*\\.mlir(bc)?(\\.gz)?")) {
        throw new InputException(graph, "a program needs a cluster, as in --devices gpu=4");
      }
      if (!tags.isEmpty()) {
        throw new InputException(graph, "a JSON graph has no meta graphs; leave out --tags");
      }
      Json root = Json.read(graph);
      return objective -> JsonGraph.of(root, graph, goal.withObjective(objective));
    }
    if (Json.isNameOf(graph)) {
      throw new InputException(graph, "a JSON graph has its own devices; leave out --devices");
    }
    goal.requireNoLinkSpeed(graph);
    Program program = Program.read(graph, tags);
    return objective ->
        program.model().isPresent()
            ? new ModelWorkload(program.model().get(), setting.get(), objective)
            : ofProgram(program.graph(), graph, setting.get(), objective);
  }

  private static Workload ofProgram(
      OpGraph graph, Path file, Setting setting, Objective objective) {
    if (setting.profile().isPresent() || !setting.step().equals(Step.DEFAULT)) {
      throw new InputException(
          file,
          "a program's shapes give its costs; leave out --profile, --signature, --fetch, --batch"
              + " and --shape");
    }
    return new ProgramWorkload(graph, file.toString(), setting.cluster(), objective);
  }
}
