package dev.settle.planning.run;

import dev.settle.graph.InputException;
import dev.settle.planning.Planner;
import dev.settle.planning.baselines.Cpop;
import dev.settle.planning.baselines.GreedyFill;
import dev.settle.planning.baselines.Heft;
import dev.settle.planning.baselines.MemoryEtf;
import dev.settle.planning.baselines.MemoryTopo;
import dev.settle.planning.baselines.OneDevice;
import dev.settle.planning.baselines.RandomPlacement;
import dev.settle.planning.baselines.TensorFlowPlacement;
import dev.settle.planning.exact.BranchAndBound;
import dev.settle.planning.exact.IdealDp;
import dev.settle.planning.exact.LinearDp;
import dev.settle.planning.external.ExecPlanner;
import dev.settle.planning.search.LocalSearch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** The methods by name: Settle's own, and those that other jars provide as a {@link Planner}. */
public final class Methods {
  private static final Map<String, String> ALIASES =
      Map.of("default", "auto", "annealing", "search");

  private final Map<String, Planner> planners = new LinkedHashMap<>();

  private Methods() {}

  /**
   * Returns Settle's methods, and those that the thread's class loader provides.
   *
   * @throws InputException if one of those cannot be loaded, or repeats a name
   */
  public static Methods load() {
    Methods methods = new Methods();
    List.of(
            new Auto(),
            new OneDevice(),
            new RandomPlacement(),
            new GreedyFill(),
            new TensorFlowPlacement(),
            new Heft(),
            new Cpop(),
            new MemoryTopo(),
            new MemoryEtf(),
            new IdealDp(),
            new LinearDp(),
            new BranchAndBound(),
            new LocalSearch())
        .forEach(methods::add);
    try {
      ServiceLoader.load(Planner.class).forEach(methods::add);
    } catch (ServiceConfigurationError | LinkageError broken) {
      throw new InputException(
          "class path", "cannot load a planner: " + broken.getMessage(), broken);
    }
    return methods;
  }

  private void add(Planner planner) {
    if (planners.putIfAbsent(key(planner.name()), planner) != null) {
      throw new InputException(
          planner.getClass().getName(), "there is already a method named " + planner.name());
    }
  }

  private static String key(String name) {
    String key = name.strip().toLowerCase(Locale.ROOT);
    return ALIASES.getOrDefault(key, key);
  }

  /** Returns every method, the default first. */
  public List<Planner> all() {
    return List.copyOf(planners.values());
  }

  /**
   * Returns the method of that name, in any case, or the one that runs {@code exec:COMMAND}.
   *
   * @throws InputException if there is none
   */
  public Planner named(String name) {
    if (key(name).startsWith(ExecPlanner.PREFIX)) {
      return ExecPlanner.of(name.strip().substring(ExecPlanner.PREFIX.length()));
    }
    Planner planner = planners.get(key(name));
    if (planner == null) {
      throw new InputException(
          "unknown method '" + name + "'",
          "choose from " + String.join(", ", planners.keySet()) + ", exec:COMMAND");
    }
    return planner;
  }
}
