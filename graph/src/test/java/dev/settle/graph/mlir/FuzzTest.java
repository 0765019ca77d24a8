package dev.settle.graph.mlir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.flow.Described;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Set {@code settle.mutants} to try more mutants of each fixture. */
class FuzzTest {
  private static final int MUTANTS = Integer.getInteger("settle.mutants", 500);

  /** There are many such samples, and they are longer. */
  private static final int OF_DIALECTS = MUTANTS / 4;

  private static final Pattern MESSAGE = Pattern.compile("mutant:\\d+:\\d+: \\P{Cc}+");

  @ParameterizedTest
  @MethodSource("dev.settle.graph.mlir.Fixtures#names")
  @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void readsOrRefusesEachMutant(String name) {
    Mutator mutator = new Mutator(Fixtures.text(name), new Random(name.hashCode()));
    int read = 0;
    for (int i = 0; i < MUTANTS; i++) {
      String mutant = mutator.next();
      read += assertDoesNotThrow(() -> isRead(mutant), () -> mutant) ? 1 : 0;
    }
    assertTrue(read > MUTANTS / 50 && read < MUTANTS, read + " mutants were read");
  }

  /**
   * A mutant of the custom form tries a dialect's parsers. One of the generic form tries its rules,
   * and its printers on ops that no custom form would give.
   */
  @ParameterizedTest
  @MethodSource("dev.settle.graph.mlir.Fixtures#ofDialects")
  @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void readsOrRefusesEachMutantOfADialectsSample(String name) {
    Random random = new Random(name.hashCode());
    List<Mutator> mutators = new ArrayList<>();
    for (String part : Fixtures.text(name).split(MlirPart.SEPARATOR, -1)) {
      OpGraph graph = MlirReader.read(part);
      RoundTripTest.assertKept(graph);
      mutators.add(new Mutator(part, random));
      mutators.add(new Mutator(MlirPrinter.print(graph, MlirPrinter.Option.GENERIC), random));
    }
    int read = 0;
    for (int i = 0; i < OF_DIALECTS; i++) {
      String mutant = mutators.get(i % mutators.size()).next();
      read += assertDoesNotThrow(() -> isRead(mutant), () -> mutant) ? 1 : 0;
    }
    assertTrue(read > 0 && read < OF_DIALECTS, read + " mutants were read");
  }

  private static boolean isRead(String mutant) {
    OpGraph graph;
    try {
      graph = MlirReader.read(mutant.getBytes(ISO_8859_1), "mutant");
    } catch (InputException refusal) {
      String message = String.valueOf(refusal.getMessage());
      assertTrue(MESSAGE.matcher(message).matches(), message);
      return false;
    }
    Verifier.verify(graph);
    graph.ops().forEach(Described::flowOf);
    graph.ops().forEach(Effects::of);
    RoundTripTest.assertSurvives(graph);
    return true;
  }
}
