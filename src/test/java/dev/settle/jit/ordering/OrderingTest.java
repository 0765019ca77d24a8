package dev.settle.jit.ordering;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrderingTest {
  @Test
  void agreesWithTensorFlowOnTheFixtures() throws IOException {
    assertAgrees(Corpus.fixture("ordering"), "graphs");
    assertAgrees(Corpus.fixture("clustering"), "rules", "random");
  }

  @Test
  void agreesWithTensorFlowOnTheCorpus() throws IOException {
    assertAgrees(Corpus.path("clustering/cases"), "rules", "random");
  }

  private static void assertAgrees(Path cases, String... folders) throws IOException {
    Set<String> constants = new TreeSet<>();
    Set<String> pairs = new TreeSet<>();
    for (String folder : folders) {
      try (Stream<Path> files = Files.list(cases.resolve(folder))) {
        for (Path file : files.filter(it -> it.toString().endsWith(".pbtxt")).toList()) {
          addRows(Model.read(file), folder + "/" + file.getFileName() + "\t", constants, pairs);
        }
      }
    }
    assertEquals(rows(cases.resolve("constant.tsv")), constants);
    assertEquals(rows(cases.resolve("unsafe.tsv")), pairs);
  }

  private static void addRows(Model model, String graph, Set<String> constants, Set<String> pairs) {
    MustBeConstant constant = MustBeConstant.of(model.graph());
    ResourceOrder order = ResourceOrder.of(model.graph());
    for (Node node : model.main().nodes()) {
      if (constant.holds(node.op())) {
        constants.add(graph + node.name());
      }
      for (Op write : order.writesBefore(node.op(), Integer.MAX_VALUE)) {
        pairs.add(graph + name(write) + "\t" + node.name());
      }
    }
  }

  private static Set<String> rows(Path table) throws IOException {
    List<String> lines = Files.readAllLines(table);
    return new TreeSet<>(lines.subList(1, lines.size()));
  }

  @Test
  void readsIslandsAndExecutorOps() {
    OpGraph graph = fixture("executor.mlir");
    assertEquals(List.of("late", "switch", "next", "merge"), constants(graph));
    assertEquals(List.of("store late", "inLoop after"), pairs(graph));
  }

  @Test
  void segmentSizesTellListsOfUnequalLengthApart() {
    String text =
        """
        func.func @f(%v: i32) {
          %0 = "tf.Neg"(%v) : (i32) -> i32 loc("bias")
          %1 = "tf.Neg"(%v) : (i32) -> i32 loc("host")
          %2 = "tf._FusedConv2D"(%v, %v, %0, %0, %0, %1)
            {operandSegmentSizes = array<i32: 1, 1, 3, 1>} : (i32, i32, i32, i32, i32, i32) -> i32
          return
        }
        """;
    assertEquals(List.of("host"), constants(Program.ofMlir(text.getBytes(UTF_8), "fused").graph()));
  }

  @Test
  void readsRegions() {
    OpGraph graph = fixture("regions.mlir");
    assertEquals(List.of("kept", "choice", "otherArm"), constants(graph));
    assertEquals(List.of("store last"), pairs(graph));
  }

  /** TensorFlow's cache would let what one If needs leak into the other, which shares a branch. */
  @Test
  void eachCallerGetsTheDemandsOfItsOwnFunctionsEvenRecursiveOnes() {
    OpGraph graph = fixture("functions.mlir");
    assertEquals(List.of("a", "d"), constants(graph));
    MustBeConstant constant = MustBeConstant.of(graph);
    Op asked = graph.ops().stream().filter(op -> name(op).equals("d")).findFirst().orElseThrow();
    MustBeConstant.Demand why = constant.why(asked).orElseThrow();
    assertEquals("dims", why.input());
    assertEquals(
        List.of("fill", "recursive", "swapped", "recursive", "call", "d"),
        why.path().stream().map(OrderingTest::name).toList());
  }

  @Test
  void aLongChainOfUpdatesNeedsNoListOfItsPairs() {
    int length = 30_000;
    String update = "\"tf.AssignAddVariableOp\"(%x, %x) : (i32, i32) -> ()\n";
    String text = "func.func @f(%x: i32) {\n" + update.repeat(length) + "return }";
    OpGraph graph = Program.ofMlir(text.getBytes(UTF_8), "chain").graph();
    List<Op> ops = graph.ops().stream().filter(op -> op.name().startsWith("tf.")).toList();
    ResourceOrder order = ResourceOrder.of(graph);
    Op last = ops.get(length - 1);
    assertEquals(length - 1, order.countWritesBefore(last));
    assertEquals(ops, order.path(new UnsafePair(ops.get(0), last)));
    assertTrue(order.accessesOf(ops.get(0)).isUnsafeBefore(order.accessesOf(last)));
    assertEquals(List.of(), order.path(new UnsafePair(last, ops.get(0))));
  }

  private static OpGraph fixture(String file) {
    return Program.read(Corpus.fixture("ordering/" + file)).graph();
  }

  private static String name(Op op) {
    return op.nodeName().or(() -> op.attributes().text("sym_name")).orElse("");
  }

  private static List<String> constants(OpGraph graph) {
    MustBeConstant constant = MustBeConstant.of(graph);
    return graph.ops().stream().filter(constant::holds).map(OrderingTest::name).toList();
  }

  private static List<String> pairs(OpGraph graph) {
    ResourceOrder order = ResourceOrder.of(graph);
    List<String> pairs = new ArrayList<>();
    for (Op op : graph.ops()) {
      order.writesBefore(op, 10).forEach(write -> pairs.add(name(write) + " " + name(op)));
    }
    return pairs;
  }
}
