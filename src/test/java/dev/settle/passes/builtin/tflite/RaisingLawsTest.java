package dev.settle.passes.builtin.tflite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.passes.builtin.Optimised;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Runs generated programs before and after the passes, with a hash for each op's arithmetic. */
class RaisingLawsTest {
  private static final List<String> DEVICES = List.of("CPU", "GPU", "NPU", "");

  @Property(tries = 250, seed = "7")
  void raisingKeepsValuesAndTheOrderOfEffects(@ForAll long seed) {
    String text = program(new Random(seed));
    Optimised raised = assertSameMeaning("tfl-raise-target-subgraphs", text);
    for (Op op : raised.graph().function("main").orElseThrow().entry()) {
      assertTrue(Target.of(op).isEmpty() || op.is("func.call"), op + " was not raised");
    }
    assertSameMeaning("tfl-raise-target-subgraphs{skip-raise-cpu-ops}", text);
  }

  @Property(tries = 80, seed = "8")
  void soDoesTheWholeConversion(@ForAll long seed) {
    String pipeline = "tfl-target-aware-conversion{device-specs=GPU fold-all-constants}";
    assertSameMeaning(pipeline + "," + pipeline, program(new Random(seed)));
  }

  /** A cycle would make a use precede its definition, which the pipeline's verifier reports. */
  private static Optimised assertSameMeaning(String pipeline, String text) {
    Optimised after = Optimised.by(pipeline, text);
    assertEquals(List.of(), after.messages(), text);
    assertEquals(trace(Optimised.by("strip-debuginfo", text).graph()), trace(after.graph()), text);
    return after;
  }

  private static String program(Random random) {
    StringBuilder text = new StringBuilder("func.func @main(%in: !T, %which: !B) -> !T {\n");
    String last = block(random, new ArrayList<>(List.of("%in")), "%v", 25, text);
    return text + "return " + last + " : !T\n}";
  }

  private static String block(
      Random random, List<String> values, String prefix, int size, StringBuilder text) {
    for (int i = 0; i < size; i++) {
      String name = prefix + "_" + i;
      String device = DEVICES.get(random.nextInt(DEVICES.size()));
      String rest =
          " {id = \"%s\", tac.device = \"%s\", tac.inference_type = \"FLOAT\"}"
              .formatted(name, device);
      String operands =
          values.get(random.nextInt(values.size()))
              + ", "
              + values.get(random.nextInt(values.size()));
      text.append(name).append(" = ");
      int kind = random.nextInt(size > 2 ? 10 : 9);
      if (kind == 9) {
        text.append("\"tfl.if\"(%which) (");
        for (String arm : List.of("a", "b")) {
          text.append("{\n");
          String result = block(random, new ArrayList<>(values), name + arm, size / 5, text);
          text.append("\"tfl.yield\"(" + result + ") : (!T) -> ()\n}");
          text.append(arm.equals("a") ? "," : ")");
        }
        text.append(rest + " : (!B) -> !T\n");
      } else if (kind == 8) {
        text.append("\"tfl.pseudo_const\"() {id = \"" + name + "\"} : () -> !T\n");
      } else {
        String op = List.of("tfl.custom", "tfl.add", "tfl.mul", "tfl.atan2").get(kind % 4);
        text.append("\"" + op + "\"(" + operands + ")" + rest + " : (!T, !T) -> !T\n");
      }
      values.add(name);
    }
    return values.get(values.size() - 1);
  }

  /** Returns what the stateful ops computed, in order, and then the result. */
  private static List<Integer> trace(OpGraph graph) {
    List<Integer> trace = new ArrayList<>();
    Block main = graph.function("main").orElseThrow().entry();
    trace.addAll(run(main, List.of(1, 2), new HashMap<>(), trace));
    return trace;
  }

  private static List<Integer> run(
      Block block, List<Integer> arguments, Map<Value, Integer> values, List<Integer> trace) {
    block.arguments().forEach(argument -> values.put(argument, arguments.get(argument.index())));
    List<Integer> operands = List.of();
    for (Op op : block) {
      operands = op.operands().stream().map(values::get).map(Objects::requireNonNull).toList();
      List<Integer> results = new ArrayList<>();
      if (op.is("func.call")) {
        Func callee = Func.resolve(op, op.attributes().symbols().get(0)).orElseThrow();
        results.addAll(run(callee.entry(), operands, values, trace));
      } else {
        List<Object> inputs = new ArrayList<>(operands);
        op.regions().forEach(arm -> inputs.add(run(arm.entry(), List.of(), values, trace)));
        results.add(Objects.hash(op.attributes().text("id"), inputs));
      }
      if (op.is("tfl.custom")) {
        trace.addAll(results);
      }
      op.results().forEach(result -> values.put(result, results.get(result.index())));
    }
    return operands;
  }
}
