package dev.settle.planning.profile;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The programs that XLA compiled, where a profile lists the ops that went into each. */
final class Programs {
  /** The node {@code cluster_3_1/xla_run} runs the program {@code cluster_3__...}. */
  private static final Pattern CLUSTER = Pattern.compile("cluster_\\d+");

  private final Map<String, Set<String>> programs;
  private final ModelOps model;
  private final Map<Integer, Boolean> heldScopes = new HashMap<>();

  Programs(Recording recording, ModelOps model) {
    this.programs = recording.programs();
    this.model = model;
  }

  /** Returns the recorded names of the ops in the cluster that a node runs, if they are listed. */
  List<String> opsOfCluster(String node) {
    Matcher cluster = CLUSTER.matcher(node);
    if (!cluster.find()) {
      return List.of();
    }
    return programs.entrySet().stream()
        .filter(program -> program.getKey().startsWith(cluster.group() + "_"))
        .flatMap(program -> program.getValue().stream())
        .distinct()
        .toList();
  }

  /** Returns false if programs are listed, and each is mostly of ops that a scope lacks. */
  boolean mayHold(int scope) {
    return programs.isEmpty() || heldScopes.computeIfAbsent(scope, this::holds);
  }

  private boolean holds(int scope) {
    Set<String> nodes = new HashSet<>();
    model.within(scope).forEach(op -> nodes.add(model.op(op).node().name()));
    return programs.values().stream()
        .anyMatch(
            names ->
                2 * names.stream().filter(name -> endsIn(name, nodes)).count() >= names.size());
  }

  /** XLA's names start with those of the calls that were inlined. */
  private static boolean endsIn(String name, Set<String> nodes) {
    int start = 0;
    while (!nodes.contains(name.substring(start))) {
      start = name.indexOf('/', start) + 1;
      if (start == 0) {
        return false;
      }
    }
    return true;
  }
}
