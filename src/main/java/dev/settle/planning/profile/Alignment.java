package dev.settle.planning.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the top level of a profile lies in a model. A session runs the main graph, but a loaded
 * signature starts one call further in. And a function that was saved by itself lacks the calls
 * that a SavedModel wraps it in.
 *
 * @param scope the scope whose ops the profile names without a prefix
 * @param wrappers the calls that the profile's names start with and the model lacks
 */
record Alignment(int scope, String wrappers) {
  private static final Alignment PLAIN = new Alignment(0, "");
  private static final Pattern WRAPPER = Pattern.compile("\\G(Stateful)?PartitionedCall(_\\d+)?/");

  /** The slowest few names suffice to find the candidates, which are then tried in full. */
  private static final int VOTERS = 100;

  private static final int CANDIDATES = 8;

  /** The part of the step's ops that a top level must hold. */
  private static final double LEAST_PART = 0.75;

  /** Returns those worth trying: the plain one, and those under which most time finds an op. */
  static List<Alignment> candidates(
      Recording recording, ModelOps model, Renames renames, Programs programs) {
    Map<String, Integer> scopes = new HashMap<>();
    for (int scope = 0; scope < model.scopes().size(); scope++) {
      scopes.putIfAbsent(model.scopes().get(scope).path(), scope);
    }
    Map<String, List<String>> byLeaf = namesByLeaf(model);
    Map<Alignment, Double> votes = new LinkedHashMap<>();
    for (Map.Entry<String, Double> voter : slowest(recording, programs)) {
      for (String original : renames.originals(voter.getKey())) {
        for (String wrappers : wrappersOf(original)) {
          String name = original.substring(wrappers.length());
          for (String full : byLeaf.getOrDefault(leaf(name), List.of())) {
            Integer scope =
                full.endsWith(name)
                    ? scopes.get(full.substring(0, full.length() - name.length()))
                    : null;
            if (scope != null) {
              votes.merge(new Alignment(scope, wrappers), voter.getValue(), Double::sum);
            }
          }
        }
      }
    }
    List<Alignment> candidates = new ArrayList<>(List.of(PLAIN));
    votes.remove(PLAIN);
    int[] working = workingOps(model);
    // Every Keras LSTM has the same function, so a small part of a model proves nothing.
    votes.keySet().removeIf(vote -> working[vote.scope()] < LEAST_PART * working[0]);
    largest(votes, CANDIDATES).forEach(vote -> candidates.add(vote.getKey()));
    return candidates;
  }

  /** Returns a top-level name as its scope has it. */
  String unwrap(String name) {
    return name.startsWith(wrappers) ? name.substring(wrappers.length()) : name;
  }

  /** Counts the ops that compute from inputs, in each scope and in all that it calls. */
  private static int[] workingOps(ModelOps model) {
    int[] counts = new int[model.scopes().size()];
    for (int op = 0; op < model.size(); op++) {
      ModelOps.ModelOp own = model.op(op);
      counts[own.scope()] += own.weight() > 0 && !own.inputs().isEmpty() ? 1 : 0;
    }
    for (int scope = counts.length - 1; scope > 0; scope--) {
      counts[model.parent(scope)] += counts[scope];
    }
    return counts;
  }

  private static Map<String, List<String>> namesByLeaf(ModelOps model) {
    Map<String, List<String>> byLeaf = new HashMap<>();
    for (int op = 0; op < model.size(); op++) {
      String name = model.op(op).name();
      if (model.op(op).isInStep()) {
        byLeaf.computeIfAbsent(leaf(name), unused -> new ArrayList<>()).add(name);
      }
    }
    return byLeaf;
  }

  private static List<Map.Entry<String, Double>> slowest(Recording recording, Programs programs) {
    Map<String, Double> seconds = new LinkedHashMap<>();
    for (List<OpRun> step : recording.steps()) {
      step.forEach(run -> seconds.merge(run.name(), run.span().seconds(), Double::sum));
    }
    // An XLA cluster votes through the ops that it holds.
    for (String node : List.copyOf(seconds.keySet())) {
      double time = seconds.getOrDefault(node, 0.0);
      programs.opsOfCluster(node).forEach(op -> seconds.merge(op, time, Double::sum));
    }
    return largest(seconds, VOTERS);
  }

  private static <K> List<Map.Entry<K, Double>> largest(Map<K, Double> values, int count) {
    return values.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(count)
        .toList();
  }

  private static List<String> wrappersOf(String name) {
    List<String> prefixes = new ArrayList<>(List.of(""));
    for (Matcher call = WRAPPER.matcher(name); call.find(); ) {
      prefixes.add(name.substring(0, call.end()));
    }
    return prefixes;
  }

  private static String leaf(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }
}
