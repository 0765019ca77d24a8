package dev.settle.planning.sweep;

import dev.settle.graph.InputException;
import dev.settle.planning.Planner;
import dev.settle.planning.external.ExecPlanner;
import dev.settle.planning.external.Scripts;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.run.Limit;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;

/** A source of plans, with what each of its runs may spend. */
record Method(String name, Source source, Limit limit, int threads) {
  /** Where the plan of each run comes from. */
  interface Source {
    /** Returns a digest of all that the plan depends on beside the run, or "" if only on Settle. */
    String digest(GraphInput input, Goal goal, long seed);

    Planner planner(Workload workload, GraphInput input, Goal goal, long seed);
  }

  /** One planner for every run. */
  record Code(Planner planner, String digest) implements Source {
    /** Takes a planner in Java, which changes with its jar. */
    static Code of(Planner planner) {
      CodeSource source = planner.getClass().getProtectionDomain().getCodeSource();
      if (source == null || source.equals(Planner.class.getProtectionDomain().getCodeSource())) {
        return new Code(planner, "");
      }
      try {
        return new Code(planner, Digest.of(Path.of(source.getLocation().toURI())));
      } catch (IOException | URISyntaxException failure) {
        throw new InputException(
            source.getLocation(), "cannot read the code of " + planner.name(), failure);
      }
    }

    /** Takes a command, which changes with the scripts that it names and with {@code files}. */
    static Code of(ExecPlanner planner, List<Path> files) {
      List<Path> inputs = new ArrayList<>(files);
      inputs.addAll(Scripts.namedBy(planner.command(), planner.directory()));
      List<String> parts = new ArrayList<>(inputs.stream().map(Digest::orEmpty).toList());
      parts.add(planner.command());
      parts.add(planner.timeout().map(String::valueOf).orElse(""));
      return new Code(planner, Digest.of(parts));
    }

    @Override
    public String digest(GraphInput input, Goal goal, long seed) {
      return digest;
    }

    @Override
    public Planner planner(Workload workload, GraphInput input, Goal goal, long seed) {
      return planner;
    }
  }

  Planner planner(Workload workload, GraphInput input, Goal goal, long seed) {
    return source.planner(workload, input, goal, seed);
  }
}
