package dev.settle.passes.builtin.tflite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.passes.builtin.Optimised;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Compares the picks with an exhaustive search that has a cost model of its own. */
class PickSubgraphsTest {
  private static final List<String> TARGETS =
      List.of("CPU_FLOAT", "GPU_FLOAT", "CPU_QUANTIZED_INT8", "GPU_HYBRID", "CPU_UNKNOWN");

  /** A call that reads the results of earlier ones, and its cost on each target that it has. */
  private record Call(int elements, List<Integer> inputs, Map<String, Integer> costs) {
    String type() {
      return "tensor<" + elements + "xf32>";
    }
  }

  @Property(tries = 150, seed = "15")
  void theTotalIsThatOfAnExhaustiveSearch(@ForAll long seed) {
    Random random = new Random(seed);
    List<Call> calls = calls(random, 1 + random.nextInt(7), 7);
    Optimised result = Optimised.by("tfl-pick-subgraphs", text(calls, random));
    assertEquals(List.of(), result.messages());
    double best = exhaustive(calls, new ArrayList<>());
    assertEquals(best, total(calls, picks(result)));
    Op main = result.graph().function("main").orElseThrow().op();
    assertEquals(best, main.attributes().get(Tac.TOTAL_COST, Attribute.Real.class).get().value());
  }

  @Test
  void provesThousandsOfCalls() {
    Random random = new Random(1);
    Optimised result = Optimised.by("tfl-pick-subgraphs", text(calls(random, 2000, 3), random));
    assertEquals(List.of(), result.messages());
  }

  @Test
  void saysWhenItHasNoProof() {
    Random random = new Random(1);
    String text = text(calls(random, 50, 50), random);
    Optimised result = Optimised.by("tfl-pick-subgraphs{search-steps=0}", text);
    assertTrue(result.messages().get(0).contains("not proven best"), result.messages().get(0));
  }

  @Test
  void refusesAVersionWithNoCost() {
    Random random = new Random(1);
    String text = text(calls(random, 1, 1), random).replace("tac.cost", "other");
    String message = Optimised.by("tfl-pick-subgraphs", text).messages().get(0);
    assertTrue(message.endsWith("has no 'tac.cost'; run tfl-compute-cost first"), message);
  }

  private static List<Call> calls(Random random, int count, int reach) {
    List<Call> calls = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<Integer> inputs =
          i == 0
              ? List.of()
              : random.ints(3, Math.max(0, i - reach), i).distinct().boxed().toList();
      Map<String, Integer> costs = new TreeMap<>();
      random
          .ints(4, 0, TARGETS.size())
          .forEach(t -> costs.put(TARGETS.get(t), random.nextInt(300)));
      calls.add(new Call(1 + random.nextInt(8), inputs, costs));
    }
    return calls;
  }

  /** Some results pass through a quantise and a dequantise op, which must hide no link. */
  private static String text(List<Call> calls, Random random) {
    StringBuilder main = new StringBuilder("func.func @main() {\n");
    StringBuilder versions = new StringBuilder();
    for (int i = 0; i < calls.size(); i++) {
      Call call = calls.get(i);
      String operands = call.inputs.stream().map(p -> "%v" + p).collect(Collectors.joining(","));
      String inputs =
          call.inputs.stream().map(p -> calls.get(p).type()).collect(Collectors.joining(","));
      String type = "(" + inputs + ") -> " + call.type();
      boolean converts = random.nextInt(3) == 0;
      String first = call.costs.keySet().iterator().next();
      main.append(converts ? "%r" : "%v").append(i);
      main.append(
          " = call @f%d_%s(%s) {tac.interface_name = \"f%1$d\"} : %s\n"
              .formatted(i, first, operands, type));
      if (converts) {
        main.append(
            """
            %%q%1$d = "tfl.quantize"(%%r%1$d) : (%2$s) -> %3$s
            %%v%1$d = "tfl.dequantize"(%%q%1$d) : (%3$s) -> %2$s
            """
                .formatted(
                    i, call.type(), call.type().replace("f32", "!quant.uniform<i8:f32,1.0>")));
      }
      for (Map.Entry<String, Integer> cost : call.costs.entrySet()) {
        String[] target = cost.getKey().split("_", 2);
        versions.append(
            """
            func.func private @f%d_%s%s attributes {tac.interface_name = "f%1$d",
              tac.device = "%s", tac.inference_type = "%s", tac.cost = %d.0 : f32}
            """
                .formatted(i, cost.getKey(), type, target[0], target[1], cost.getValue()));
      }
    }
    return main + "return\n}\n" + versions;
  }

  private static List<String> picks(Optimised result) {
    List<String> picks = new ArrayList<>();
    for (Op call : result.ops("func.call")) {
      Target target = Target.required(call);
      picks.add(target.device() + "_" + target.type());
      assertTrue(call.attributes().symbols().get(0).name().endsWith(picks.get(picks.size() - 1)));
    }
    return picks;
  }

  private static double exhaustive(List<Call> calls, List<String> picks) {
    if (picks.size() == calls.size()) {
      return total(calls, picks);
    }
    double best = Double.POSITIVE_INFINITY;
    for (String target : calls.get(picks.size()).costs.keySet()) {
      picks.add(target);
      best = Math.min(best, exhaustive(calls, picks));
      picks.remove(picks.size() - 1);
    }
    return best;
  }

  private static double total(List<Call> calls, List<String> picks) {
    double total = 0;
    for (int i = 0; i < calls.size(); i++) {
      total += calls.get(i).costs.get(picks.get(i));
      for (int producer : calls.get(i).inputs) {
        total += link(picks.get(producer), picks.get(i), calls.get(producer).elements);
      }
    }
    return total;
  }

  private static double link(String from, String to, int elements) {
    double transfer = from.charAt(0) == to.charAt(0) ? 0 : 10 + 5 * 4 * elements;
    if (from.substring(4)
        .replace("HYBRID", "FLOAT")
        .equals(to.substring(4).replace("HYBRID", "FLOAT"))) {
      return transfer;
    }
    return transfer + ((from + to).contains("UNKNOWN") ? 1e6 : 2 * elements);
  }
}
