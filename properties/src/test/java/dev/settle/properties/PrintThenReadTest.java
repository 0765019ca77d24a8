package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.graph.verify.Verifier;
import dev.settle.properties.generators.Program;
import dev.settle.properties.generators.Programs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

/** Random graphs survive MLIR text. */
class PrintThenReadTest {
  @Provide
  Arbitrary<Program> programs() {
    return Programs.standard().arbitrary();
  }

  @Law(value = "reading a printed graph gives the same graph, and the same text again", tries = 300)
  void readingUndoesPrinting(
      @ForAll("programs") Program program, @ForAll Set<MlirPrinter.Option> chosen) {
    MlirPrinter.Option[] options = chosen.toArray(MlirPrinter.Option[]::new);
    OpGraph graph = program.build();
    String text = MlirPrinter.print(graph, options);

    OpGraph read = MlirReader.read(text);

    Verifier.verify(read);
    assertIterableEquals(structure(graph), structure(read));
    assertEquals(text, MlirPrinter.print(read, options));
  }

  @Law(value = "the same holds for programs in the custom forms of MLIR's dialects", tries = 300)
  void readingUndoesPrintingOfCustomForms(
      @ForAll long seed, @ForAll Set<MlirPrinter.Option> chosen) {
    MlirPrinter.Option[] options = chosen.toArray(MlirPrinter.Option[]::new);
    OpGraph graph = numbered(MlirReader.read(DialectTexts.function(seed)));
    String text = MlirPrinter.print(graph, options);

    OpGraph read = numbered(MlirReader.read(text));

    assertIterableEquals(structure(graph), structure(read), text);
    assertEquals(text, MlirPrinter.print(read, options));
  }

  /** A body that a custom form leaves out has no place in the text for the names of its values. */
  private static OpGraph numbered(OpGraph graph) {
    List<Value> values = graph.values();
    for (int i = 0; i < values.size(); i++) {
      values.get(i).setName(i);
    }
    return graph;
  }

  /** Describes each op with no help from the printer. Values and blocks go by their positions. */
  private static List<List<?>> structure(OpGraph graph) {
    List<Value> values = graph.values();
    List<List<?>> ops = new ArrayList<>();
    for (Op op : graph.ops()) {
      ops.add(
          List.of(
              op.name(),
              op.attributes().toString(),
              op.operands().stream().map(values::indexOf).toList(),
              mayBeWrapped(op) ? List.of() : op.results().stream().map(Value::toString).toList(),
              Builder.typesOf(op.results()),
              op.successors().stream()
                  .map(block -> block.region().blocks().indexOf(block))
                  .toList(),
              op.regions().stream().map(PrintThenReadTest::structure).toList()));
    }
    return ops;
  }

  /** An island that "wraps" its one op has no place in the text for the names of its results. */
  private static boolean mayBeWrapped(Op op) {
    return op.parent().filter(parent -> parent.is("tf_executor.island")).isPresent()
        && op.block().ops().size() == 2;
  }

  private static List<String> structure(Region region) {
    return region.blocks().stream()
        .map(block -> block.ops().size() + " ops on " + Builder.typesOf(block.arguments()))
        .toList();
  }
}
