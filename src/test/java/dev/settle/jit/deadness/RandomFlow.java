package dev.settle.jit.deadness;

import dev.settle.tensorflow.Model;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A random graph of switches, merges and nested loops, whose arms often escape and mix. */
final class RandomFlow {
  /**
   * A node.
   *
   * @param frame the path of the frame that its outputs go to
   * @param inputs as a GraphDef spells them
   */
  record Spec(String name, String op, String frame, List<String> inputs, String attributes) {}

  /** The outputs of a {@code _SwitchN}. */
  static final int ARMS = 3;

  private static final String TYPE = attribute("T", "type: DT_BOOL");

  final Map<String, Spec> nodes = new LinkedHashMap<>();
  private final Random random;

  RandomFlow(long seed) {
    random = new Random(seed);
    List<String> values = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      values.add(add("Placeholder", "", List.of(), attribute("dtype", "type: DT_BOOL")));
    }
    fill("", values, 5 + random.nextInt(20));
  }

  private static String attribute(String key, String value) {
    return " attr { key: '%s' value { %s } }".formatted(key, value);
  }

  private String add(String op, String frame, List<String> inputs, String attributes) {
    String name = "n" + nodes.size();
    nodes.put(name, new Spec(name, op, frame, new ArrayList<>(inputs), attributes));
    return name;
  }

  private String pick(List<String> values) {
    int among = random.nextBoolean() ? Math.min(3, values.size()) : values.size();
    return values.get(values.size() - 1 - random.nextInt(among));
  }

  private void fill(String frame, List<String> values, int steps) {
    for (int step = 0; step < steps; step++) {
      String a = pick(values);
      String b = pick(values);
      switch (random.nextInt(9)) {
        case 0, 1 -> branch(frame, values, a);
        case 2 -> branchByIndex(frame, values, a);
        case 3, 4 -> values.add(merge(frame, List.of(a, b)));
        case 5 -> values.add(add("LogicalAnd", frame, List.of(a, b), ""));
        case 6 -> values.add(add("Identity", frame, List.of(a, "^" + b.split(":", -1)[0]), TYPE));
        case 7 -> values.add(add("Identity", frame, List.of(a), TYPE));
        default -> {
          if (frame.lastIndexOf('/') <= 0) {
            loop(frame, values);
          }
        }
      }
    }
  }

  private String merge(String frame, List<String> inputs) {
    return add("Merge", frame, inputs, TYPE + attribute("N", "i: 2"));
  }

  private void branch(String frame, List<String> values, String data) {
    String test = values.get(random.nextInt(Math.min(3, values.size())));
    String node = add("Switch", frame, List.of(data, test), TYPE);
    values.addAll(List.of(node + ":0", node + ":1"));
  }

  private void branchByIndex(String frame, List<String> values, String data) {
    String index = add("Rank", frame, List.of(values.get(0)), TYPE);
    String node =
        add("_SwitchN", frame, List.of(data, index), TYPE + attribute("num_outs", "i: " + ARMS));
    for (int arm = 0; arm < ARMS; arm++) {
      values.add(node + ":" + arm);
    }
  }

  private void loop(String outer, List<String> values) {
    String name = "f" + nodes.size();
    String frame = outer + "/" + name;
    List<String> heads = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      String attributes = TYPE + attribute("frame_name", "s: '" + name + "'");
      heads.add(merge(frame, List.of(add("Enter", frame, List.of(pick(values)), attributes))));
    }
    String test = add("LoopCond", frame, heads.subList(0, 1), "");
    List<String> body = new ArrayList<>();
    for (String head : heads) {
      String gate = add("Switch", frame, List.of(head, test), TYPE);
      body.add(gate + ":1");
      values.add(add("Exit", outer, List.of(gate + ":0"), TYPE));
    }
    fill(frame, body, random.nextInt(6));
    for (String head : heads) {
      nodes.get(head).inputs().add(add("NextIteration", frame, List.of(pick(body)), TYPE));
    }
  }

  Model model() {
    return Graphs.parse(toString());
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (Spec node : nodes.values()) {
      text.append("node { name: '%s' op: '%s'".formatted(node.name(), node.op()));
      node.inputs().forEach(input -> text.append(" input: '").append(input).append("'"));
      text.append(node.attributes()).append(" }\n");
    }
    return text.toString();
  }
}
