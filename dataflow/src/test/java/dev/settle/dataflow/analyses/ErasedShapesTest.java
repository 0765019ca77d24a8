package dev.settle.dataflow.analyses;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.graph.shape.ShapeRules;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.TensorFact;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Erases the sizes from programs that JAX wrote, and sees which of them inference finds again. */
class ErasedShapesTest {
  /** No program here nests its calls deeper. */
  private static final int DEPTH = 3;

  /** What is left of the signature of the main function. */
  enum Kept {
    SIGNATURE,
    ARGUMENTS,
    RESULTS,
    /** The signature, with not even a rank anywhere else. */
    NO_RANKS
  }

  /** A program, and the shapes that were erased from it. */
  record Erased(OpGraph graph, Map<Value, PartialShape> truth) {
    static Erased of(String text, Kept kept) {
      OpGraph graph = MlirReader.read(text);
      Func main = graph.function("main").orElseThrow();
      Map<Value, PartialShape> truth = new LinkedHashMap<>();
      for (Value value : graph.values()) {
        boolean stays = kept != Kept.RESULTS && main.arguments().contains(value);
        if (!stays && value.type() instanceof Type.Tensor) {
          truth.put(value, ShapeRules.declared(value.type()));
          value.setType(erase(value.type(), kept));
        }
      }
      if (kept == Kept.ARGUMENTS) {
        Type.Signature type = main.type();
        Type open = new Type.Signature(type.inputs(), type.results().collect(t -> erase(t, kept)));
        main.op().setAttribute(Func.TYPE, new Attribute.OfType(open));
      }
      return new Erased(graph, truth);
    }

    private static Type erase(Type type, Kept kept) {
      Type.Tensor tensor = (Type.Tensor) type;
      return kept == Kept.NO_RANKS
          ? Type.unranked(tensor.element())
          : Type.tensor(
              tensor.element(),
              LongStream.generate(() -> Type.Tensor.DYNAMIC)
                  .limit(tensor.shape().size())
                  .toArray());
    }

    int dimensions() {
      return truth.values().stream().mapToInt(PartialShape::rank).sum();
    }

    int found(Solver solver) {
      Solution solution = solver.solve(graph, Shapes.ANALYSIS);
      return count(
          value -> {
            InferredShape fact = solution.get(Shapes.ANALYSIS, value);
            assertFalse(fact.twoWay().isNone(), () -> "a contradiction at " + value.owner());
            return fact.shape();
          });
    }

    int foundForward() {
      Analysis<TensorFact> forward = Shapes.forward(Map.of());
      Solution solution = new Solver().solve(graph, forward);
      return count(value -> solution.get(forward, value).shape());
    }

    /** Returns the sizes that were not found although no other size that is tried fits the ops. */
    List<String> missed() {
      record Axis(Value value, int axis) {}
      Solver solver = new Solver().withContext(DEPTH);
      Solution solution = solver.solve(graph, Shapes.ANALYSIS);
      Set<Axis> free = new HashSet<>();
      List<String> missed = new ArrayList<>();
      for (Value value : truth.keySet()) {
        for (int axis = 0; axis < truth.get(value).rank(); axis++) {
          long size = truth.get(value).size(axis);
          if (solution.get(Shapes.ANALYSIS, value).shape().size(axis) != PartialShape.UNKNOWN) {
            continue;
          }
          for (long other : others(size)) {
            if (other > 0 && other != size && !free.contains(new Axis(value, axis))) {
              supposing(value, axis, other, solver)
                  .forEach(
                      (changed, shape) -> {
                        for (int i = 0; i < shape.rank(); i++) {
                          if (shape.size(i) >= 0 && shape.size(i) != truth.get(changed).size(i)) {
                            free.add(new Axis(changed, i));
                          }
                        }
                      });
            }
          }
          if (!free.contains(new Axis(value, axis))) {
            missed.add(
                "axis " + axis + " of " + value + " at " + value.owner() + " " + truth.get(value));
          }
        }
      }
      return missed;
    }

    /** A size of 1 could instead be any to which it is broadcast. */
    private long[] others(long size) {
      LongStream elsewhere =
          truth.values().stream().flatMapToLong(shape -> Arrays.stream(shape.sizes()));
      return size == 1 ? elsewhere.distinct().toArray() : new long[] {1, 2 * size, size / 2};
    }

    /** Returns the shapes that follow from one size, or none if it leads to a contradiction. */
    private Map<Value, PartialShape> supposing(Value value, int axis, long size, Solver solver) {
      Type erased = value.type();
      long[] sizes = ((Type.Tensor) erased).shape().toArray();
      sizes[axis] = size;
      value.setType(Type.tensor(erased.element(), sizes));
      Solution solution = solver.solve(graph, Shapes.ANALYSIS);
      value.setType(erased);
      Map<Value, PartialShape> shapes = new LinkedHashMap<>();
      truth.keySet().forEach(v -> shapes.put(v, solution.get(Shapes.ANALYSIS, v).twoWay().shape()));
      return shapes.containsValue(PartialShape.NONE) ? Map.of() : shapes;
    }

    /** Returns how many sizes were found, and fails at a wrong one. */
    private int count(Function<Value, PartialShape> inferred) {
      int found = 0;
      for (Value value : truth.keySet()) {
        PartialShape shape = inferred.apply(value);
        assertEquals(shape, shape.join(truth.get(value)), () -> value + " of " + value.owner());
        for (long size : shape.sizes()) {
          found += size == PartialShape.UNKNOWN ? 0 : 1;
        }
      }
      return found;
    }
  }

  private static String fixture(String name) throws IOException {
    try (InputStream in = ErasedShapesTest.class.getResourceAsStream("shapes/" + name + ".mlir")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @ParameterizedTest
  @CsvSource({"cond_while", "conv_net", "embedding", "shard_map"})
  void anyOrderOfVisitsFindsTheSame(String name) throws IOException {
    Erased erased = Erased.of(fixture(name), Kept.SIGNATURE);
    assertEquals(erased.found(new Solver()), erased.found(new Solver().checked().shuffled(7)));
  }

  @ParameterizedTest
  @CsvSource({
    "cond_while, 98, 68, 95, 16, 95",
    "conv_net, 518, 264, 448, 459, 417",
    "embedding, 175, 111, 173, 50, 137",
    "shard_map, 191, 84, 173, 125, 173"
  })
  void findsSizesAndNoneWrongly(
      String name, int erased, int forward, int found, int fromResults, int withoutRanks)
      throws IOException {
    String text = fixture(name);
    Erased program = Erased.of(text, Kept.SIGNATURE);
    assertEquals(erased, program.dimensions());
    assertEquals(forward, program.foundForward());
    assertEquals(found, program.found(new Solver()));
    assertEquals(found, Erased.of(text, Kept.ARGUMENTS).found(new Solver()));
    assertEquals(fromResults, Erased.of(text, Kept.RESULTS).found(new Solver()));
    assertEquals(withoutRanks, Erased.of(text, Kept.NO_RANKS).found(new Solver()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cond_while", "embedding", "shard_map"})
  void eachSizeThatIsNotFoundCouldBeAnother(String name) throws IOException {
    assertEquals(List.of(), Erased.of(fixture(name), Kept.SIGNATURE).missed());
  }

  /** These are the figures in docs/agreement.md. */
  @ParameterizedTest
  @CsvSource({
    "SIGNATURE, 15490, 7750, 12563, 12589",
    "ARGUMENTS, 15490, 7750, 12563, 12589",
    "RESULTS, 15922, 3301, 8921, 8955",
    "NO_RANKS, 15490, 3760, 8995, 9098"
  })
  void findsSizesInTheCorpus(Kept kept, int erased, int forward, int found, int withContext)
      throws IOException {
    int[] totals = new int[4];
    for (Path file : programs()) {
      Erased program = Erased.of(read(file), kept);
      totals[0] += program.dimensions();
      totals[1] += program.foundForward();
      totals[2] += program.found(new Solver());
      totals[3] += program.found(new Solver().withContext(DEPTH));
    }
    assertEquals(
        Arrays.toString(new int[] {erased, forward, found, withContext}), Arrays.toString(totals));
  }

  private static List<Path> programs() throws IOException {
    String corpus = System.getProperty("settle.corpus", "");
    assumeFalse(corpus.isEmpty(), "settle.corpus is not set");
    try (Stream<Path> files = Files.list(Path.of(corpus, "stablehlo", "real"))) {
      return files
          .filter(file -> file.getFileName().toString().matches("\\w+\\.mlir(\\.gz)?"))
          .sorted()
          .toList();
    }
  }

  private static String read(Path file) throws IOException {
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
