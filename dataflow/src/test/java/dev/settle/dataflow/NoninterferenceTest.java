package dev.settle.dataflow;

import static dev.settle.dataflow.ControlDependenceTest.TAINT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.algo.Dominators;
import dev.settle.graph.algo.IntGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Runs random control-flow graphs, irreducible ones included, with different secrets. An op that no
 * secret controls must run equally often, and see the same values at each untainted operand.
 */
class NoninterferenceTest {
  private static final int MOST_BLOCKS_RUN = 200;

  @Test
  void whatIsNotTaintedDoesNotDependOnTheSecret() {
    int compared = 0;
    for (int seed = 0; seed < Integer.getInteger("settle.rounds", 1500); seed++) {
      String text = program(new Random(seed));
      Example example = Example.of(text);
      Solution solution = new Solver().solve(example.graph(), TAINT);
      List<Map<Use, List<Long>>> runs = new ArrayList<>();
      for (long secret = 0; secret < 8; secret++) {
        run(example, secret).ifPresent(runs::add);
      }
      for (Op op : example.graph().ops()) {
        if (runs.size() > 1 && op.is("t.mix") && !solution.control(TAINT, op)) {
          for (Use use : op.inputs()) {
            boolean isTainted = solution.get(TAINT, use.value());
            long outcomes =
                runs.stream()
                    .map(run -> run.getOrDefault(use, List.of()))
                    .map(seen -> isTainted ? seen.size() : seen)
                    .distinct()
                    .count();
            assertEquals(1, outcomes, () -> use + " in\n" + text);
            compared += isTainted ? 0 : 1;
          }
        }
      }
    }
    assertTrue(compared > 5000, "compared only " + compared);
  }

  /** Block i takes %ai and makes %vi. It ends with a return, a jump or a branch. */
  private static String program(Random random) {
    int size = 3 + random.nextInt(10);
    int[][] successors = new int[size][];
    for (int i = 0; i < size; i++) {
      int from = i;
      int count = i == size - 1 ? 0 : 1 + random.nextInt(2);
      successors[i] = IntStream.range(0, count).map(k -> target(from, size, random)).toArray();
    }
    Dominators dominators = new Dominators(IntGraph.of(successors), 0);
    StringBuilder text = new StringBuilder();
    text.append("func.func @f(%a0: i64) {\n");
    text.append("%s = \"t.secret\"() : () -> i64\n");
    for (int i = 0; i < size; i++) {
      int block = i;
      if (!dominators.reaches(i)) {
        continue;
      }
      int[] visible =
          IntStream.range(0, size)
              .filter(d -> dominators.reaches(d) && dominators.dominates(d, block))
              .toArray();
      String other = "%a" + visible[random.nextInt(visible.length)];
      text.append(i == 0 ? "" : "^b%d(%%a%d: i64):\n".formatted(i, i));
      text.append("%%v%d = \"t.mix\"(%%a%d, %s) : (i64, i64) -> i64\n".formatted(i, i, other));
      String tested = random.nextInt(4) == 0 ? "%s" : "%a0";
      String state = random.nextBoolean() ? "%v" + i : "%a0";
      text.append("%%c%d = \"t.mix\"(%s, %s) : (i64, i64) -> i1\n".formatted(i, state, tested));
      List<String> targets = new ArrayList<>();
      for (int to : successors[i]) {
        targets.add("^b%d(%%v%d : i64)".formatted(to, visible[random.nextInt(visible.length)]));
      }
      String[] terminators = {"return", "cf.br ", "cf.cond_br %c" + i + ", "};
      text.append(terminators[targets.size()]).append(String.join(", ", targets)).append('\n');
    }
    return text.append("}").toString();
  }

  private static int target(int from, int size, Random random) {
    boolean goesBack = from > 0 && random.nextInt(5) == 0;
    return goesBack ? 1 + random.nextInt(from) : Math.min(size - 1, from + 1 + random.nextInt(3));
  }

  /** Returns the values that each operand had, or nothing if the run does not end. */
  private static Optional<Map<Use, List<Long>>> run(Example example, long secret) {
    Map<Value, Long> values = new HashMap<>(Map.of(example.value("%a0"), 7L));
    Map<Use, List<Long>> seen = new HashMap<>();
    Block block = new Func(example.op("%a0")).entry();
    for (int step = 0; step < MOST_BLOCKS_RUN; step++) {
      for (Op op : block) {
        long hash = op.is("t.secret") ? secret : op.id();
        for (Use use : op.inputs()) {
          seen.computeIfAbsent(use, unused -> new ArrayList<>()).add(values.get(use.value()));
          hash = new SplittableRandom(hash + values.get(use.value())).nextLong();
        }
        for (Value result : op.results()) {
          values.put(result, hash);
        }
      }
      Op last = block.last().orElseThrow();
      if (last.isReturn()) {
        return Optional.of(seen);
      }
      boolean branches = last.successors().size() == 2;
      int way = branches && values.get(last.operand(0)) < 0 ? 1 : 0;
      block = last.successors().get(way);
      values.put(block.argument(0), values.get(last.operand(branches ? 1 + way : 0)));
    }
    return Optional.empty();
  }
}
