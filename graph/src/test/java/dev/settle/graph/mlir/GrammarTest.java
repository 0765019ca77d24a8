package dev.settle.graph.mlir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The corners of MLIR's grammar. Each line prints as it is, or as what follows its arrow. */
class GrammarTest {
  @ParameterizedTest
  @CsvFileSource(resources = "grammar.txt", delimiterString = "=>", quoteCharacter = '`')
  void readsWhatMlirReads(ArgumentsAccessor line) {
    OpGraph graph = MlirReader.read(line.getString(0));
    String printed = MlirPrinter.print(graph).replaceAll("\\s+", " ").strip();
    assertEquals("module { " + line.getString(line.size() - 1) + " }", printed);
    RoundTripTest.assertSurvives(graph);
  }

  @Test
  void aCommentInADialectsBodyEndsWithItsLine() {
    String text = "\"t.n\"() {a = #t.a<x, // f(x) -> y\n z>} : () -> ()";
    assertEquals(
        "module {\n  \"t.n\"() {a = #t.a<x, z>} : () -> ()\n}\n",
        MlirPrinter.print(MlirReader.read(text)));
  }

  @Test
  void refusesAFormThatContradictsItsDictionary() {
    InputException refusal =
        assertThrows(
            InputException.class,
            () -> MlirReader.read("%c = arith.constant {value = 2 : i32} 1 : i32"));
    assertEquals("<text>:1:6: the attribute 'value' is given twice", refusal.getMessage());
  }
}
