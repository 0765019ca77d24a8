package dev.settle.jit.deadness;

import dev.settle.jit.deadness.RandomFlow.Spec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * One run of a graph by the rules of TensorFlow's executor, with a random value for each condition
 * in each iteration. It shares nothing with the analysis. A moment lists the iteration of each loop
 * around a node, outermost first.
 */
final class Execution {
  /** Every loop's test fails by this iteration. */
  static final int LAST_ITERATION = 2;

  private record At(String name, List<Integer> moment) {}

  private final Map<String, Spec> nodes;
  private final Random random;
  private final Map<At, Boolean> ran = new HashMap<>();
  private final Map<At, Integer> values = new HashMap<>();

  Execution(RandomFlow flow, long seed) {
    nodes = flow.nodes;
    random = new Random(seed);
  }

  /** Returns every moment of a frame. */
  static List<List<Integer>> moments(String frame) {
    if (frame.isEmpty()) {
      return List.of(List.of());
    }
    return moments(frame.substring(0, frame.lastIndexOf('/'))).stream()
        .flatMap(outer -> iterations(outer).stream())
        .toList();
  }

  private static List<List<Integer>> iterations(List<Integer> outer) {
    return IntStream.rangeClosed(0, LAST_ITERATION).mapToObj(i -> within(outer, i)).toList();
  }

  private static List<Integer> within(List<Integer> outer, int iteration) {
    List<Integer> moment = new ArrayList<>(outer);
    moment.add(iteration);
    return moment;
  }

  boolean runs(String name, List<Integer> moment) {
    At key = new At(name, moment);
    if (!ran.containsKey(key)) {
      ran.put(key, evaluate(nodes.get(name), moment));
    }
    return ran.get(key);
  }

  private boolean evaluate(Spec node, List<Integer> moment) {
    List<String> inputs = node.inputs();
    int last = moment.size() - 1;
    return switch (node.op()) {
      case "Merge" -> inputs.stream().anyMatch(input -> arrives(input, moment));
      case "Enter" -> moment.get(last) == 0 && arrives(inputs.get(0), moment.subList(0, last));
      case "Exit" -> iterations(moment).stream().anyMatch(inner -> arrives(inputs.get(0), inner));
      default -> inputs.stream().allMatch(input -> arrives(input, moment));
    };
  }

  private boolean arrives(String input, List<Integer> moment) {
    String[] parts = input.replace("^", "").split(":", -1);
    Spec source = nodes.get(parts[0]);
    if (source.op().equals("NextIteration")) {
      int last = moment.size() - 1;
      int previous = moment.get(last) - 1;
      return previous >= 0 && runs(source.name(), within(moment.subList(0, last), previous));
    }
    return runs(source.name(), moment)
        && (parts.length == 1 || arm(source, moment) == Integer.parseInt(parts[1]));
  }

  private int arm(Spec branch, List<Integer> moment) {
    String test = branch.inputs().get(1);
    boolean isLoopTest = nodes.get(test.split(":", -1)[0]).op().equals("LoopCond");
    if (isLoopTest && moment.get(moment.size() - 1) == LAST_ITERATION) {
      return 0;
    }
    int arms = branch.op().equals("Switch") ? 2 : RandomFlow.ARMS;
    return values.computeIfAbsent(new At(test, moment), key -> random.nextInt(arms));
  }
}
