package dev.settle.jit.ordering;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.properties.Law;
import dev.settle.tensorflow.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

/** The laws of both analyses, against their definitions by paths. */
class OrderingLawsTest {
  enum Kind {
    ADD("AddV2"),
    IDENTITY("IdentityN"),
    RESHAPE("Reshape"),
    SHAPE("ShapeN"),
    READ("ResourceGather"),
    WRITE("TensorArrayWriteV3"),
    UPDATE("StackPushV2");

    final String op;

    Kind(String op) {
      this.op = op;
    }
  }

  /** An op with two inputs, each so many nodes back. One before the first node is an argument. */
  record Step(Kind kind, int first, int second) {}

  /** A graph of islands, with the inner op of each step. */
  record Sample(List<Step> steps, OpGraph graph, List<Op> ops) {
    static Sample of(List<Step> steps) {
      StringBuilder text = new StringBuilder("func.func @f(%v: i32) { tf_executor.graph {\n");
      for (int i = 0; i < steps.size(); i++) {
        Step step = steps.get(i);
        text.append(
            "%%n%d:2 = tf_executor.island wraps \"tf.%s\"(%s, %s) : (i32, i32) -> i32\n"
                .formatted(i, step.kind.op, value(i - step.first), value(i - step.second)));
      }
      text.append("tf_executor.fetch }\n return }");
      OpGraph graph = Program.ofMlir(text.toString().getBytes(UTF_8), "sample").graph();
      List<Op> ops = graph.ops().stream().filter(op -> op.name().startsWith("tf.")).toList();
      return new Sample(steps, graph, ops);
    }

    private static String value(int node) {
      return node < 0 ? "%v" : "%n" + node + "#0";
    }

    Kind kind(int node) {
      return steps.get(node).kind;
    }

    boolean feeds(int from, int to) {
      return to - steps.get(to).first == from || to - steps.get(to).second == from;
    }

    boolean isUnsafe(int write, int read) {
      boolean[] reached = new boolean[steps.size()];
      for (int from = write; from < read; from++) {
        for (int to = from + 1; to <= read && (from == write || reached[from]); to++) {
          reached[to] |= feeds(from, to);
        }
      }
      return reached[read]
          && List.of(Kind.WRITE, Kind.UPDATE).contains(kind(write))
          && List.of(Kind.READ, Kind.UPDATE).contains(kind(read));
    }

    boolean[] constants() {
      boolean[] marked = new boolean[steps.size()];
      for (int node = steps.size() - 1; node >= 0; node--) {
        boolean needsAll = marked[node] && kind(node) != Kind.SHAPE;
        if (needsAll) {
          mark(node - steps.get(node).first, marked);
        }
        if (needsAll || kind(node) == Kind.RESHAPE) {
          mark(node - steps.get(node).second, marked);
        }
      }
      return marked;
    }

    private void mark(int input, boolean[] marked) {
      int node = input;
      while (node >= 0 && kind(node) == Kind.IDENTITY) {
        node -= steps.get(node).first;
      }
      if (node >= 0) {
        marked[node] = true;
      }
    }
  }

  @Provide
  Arbitrary<List<Step>> steps() {
    Arbitrary<Integer> back = Arbitraries.integers().between(1, 6);
    return Combinators.combine(Arbitraries.of(Kind.class), back, back)
        .as(Step::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(24);
  }

  private static List<Solver> solvers(long seed) {
    return List.of(new Solver(), new Solver().checked(), new Solver().shuffled(seed));
  }

  @Law(value = "just the ops that a constant input needs are marked, in any order", tries = 80)
  void constantsAreTheLeastFixpoint(@ForAll("steps") List<Step> steps, @ForAll long seed) {
    Sample sample = Sample.of(steps);
    boolean[] expected = sample.constants();
    for (Solver solver : solvers(seed)) {
      MustBeConstant constant = MustBeConstant.of(sample.graph, solver);
      for (int node = 0; node < expected.length; node++) {
        assertEquals(expected[node], constant.holds(sample.ops.get(node)), "node " + node);
      }
    }
  }

  @Law(value = "a demand is explained by real edges from a constant input", tries = 80)
  void demandsFollowRealEdges(@ForAll("steps") List<Step> steps) {
    Sample sample = Sample.of(steps);
    MustBeConstant constant = MustBeConstant.of(sample.graph);
    for (Op op : sample.ops) {
      Optional<MustBeConstant.Demand> why = constant.why(op);
      assertEquals(constant.holds(op), why.isPresent());
      if (why.isPresent()) {
        assertEquals("tf.Reshape shape", why.get().user().name() + " " + why.get().input());
        List<Op> path = new ArrayList<>(why.get().path());
        Collections.reverse(path);
        assertPath(sample, op, why.get().user(), path);
      }
    }
  }

  @Law(value = "a pair is unsafe just if a path leads from its write to its read", tries = 80)
  void pairsAreThoseOfPaths(@ForAll("steps") List<Step> steps, @ForAll long seed) {
    Sample sample = Sample.of(steps);
    for (Solver solver : solvers(seed)) {
      ResourceOrder order = ResourceOrder.of(sample.graph, solver);
      for (int node = 0; node < steps.size(); node++) {
        int read = node;
        List<Op> expected =
            IntStream.range(0, read)
                .filter(write -> sample.isUnsafe(write, read))
                .mapToObj(sample.ops::get)
                .toList();
        Op op = sample.ops.get(read);
        assertEquals(expected, order.writesBefore(op, Integer.MAX_VALUE));
        expected.forEach(
            write -> assertPath(sample, write, op, order.path(new UnsafePair(write, op))));
      }
    }
  }

  @Law(value = "two clusters are unsafe just if two of their members are", tries = 200)
  void clustersHoldTheirMembersPairs(@ForAll("steps") List<Step> steps, @ForAll long seed) {
    Sample sample = Sample.of(steps);
    ResourceOrder order = ResourceOrder.of(sample.graph);
    int[] cluster = new Random(seed).ints(steps.size(), 0, 3).toArray();
    List<ClusterAccesses> merged = new ArrayList<>(Collections.nCopies(3, ClusterAccesses.NONE));
    boolean expected = false;
    for (int read = 0; read < cluster.length; read++) {
      ClusterAccesses own = order.accessesOf(sample.ops.get(read));
      merged.set(cluster[read], merged.get(cluster[read]).merge(own));
      for (int write = 0; write < read; write++) {
        expected |= cluster[write] == 0 && cluster[read] == 1 && sample.isUnsafe(write, read);
      }
    }
    assertEquals(expected, merged.get(0).isUnsafeBefore(merged.get(1)));
    Optional<UnsafePair> pair = merged.get(0).unsafePairWith(merged.get(1));
    assertEquals(expected, pair.isPresent());
    if (expected) {
      int write = sample.ops.indexOf(pair.get().write());
      int read = sample.ops.indexOf(pair.get().read());
      assertEquals(List.of(0, 1), List.of(cluster[write], cluster[read]));
      assertTrue(sample.isUnsafe(write, read));
    }
  }

  private static void assertPath(Sample sample, Op from, Op to, List<Op> path) {
    assertFalse(path.isEmpty());
    assertEquals(List.of(from, to), List.of(path.get(0), path.get(path.size() - 1)));
    for (int i = 1; i < path.size(); i++) {
      assertTrue(
          sample.feeds(sample.ops.indexOf(path.get(i - 1)), sample.ops.indexOf(path.get(i))));
    }
  }
}
