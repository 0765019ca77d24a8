package dev.settle.sharding.propagation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.Corpus;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every value gets the sharding that the real Shardy gave it, with and without XLA's rewrites. */
class AgreementTest {
  /** Small cases with one idea each, and generated ones that depend on the order of uses. */
  @TestFactory
  Stream<DynamicTest> fixtures() throws IOException {
    Map<String, String> programs =
        parts(Corpus.text(Corpus.fixture("sharding/propagation/cases.mlir")));
    Map<String, String> tables =
        parts(Corpus.text(Corpus.fixture("sharding/propagation/cases.tsv")));
    assertTrue(programs.size() > 100);
    assertEquals(programs.keySet(), tables.keySet());
    return programs.keySet().stream()
        .map(
            name ->
                dynamicTest(name, () -> check(name, programs.get(name), tables.get(name), true)));
  }

  @ParameterizedTest
  @CsvSource({"real,15", "rules,204", "random,100"})
  void corpusInCustomAndGenericForm(String name, int count) throws IOException {
    Path folder = Corpus.path("stablehlo/" + name);
    Path joint = folder.resolve("generic.mlir.gz");
    Map<String, String> generic = Files.exists(joint) ? parts(Corpus.text(joint)) : Map.of();
    List<String> index = Files.readAllLines(folder.resolve("index.tsv"));
    assertEquals(count, index.size() - 1);
    for (String line : index.subList(1, index.size())) {
      String[] files = line.split("\t", -1);
      String input = files[0];
      String table = Corpus.text(folder.resolve(files[1])).split("\n", 2)[1];
      check(input, Corpus.text(folder.resolve(input)), table, true);
      String own = input.replaceFirst("\\.mlir.*", ".generic.mlir.gz");
      String text =
          generic.containsKey(input) ? generic.get(input) : Corpus.text(folder.resolve(own));
      check(input + " in generic form", text, table, false);
    }
  }

  /** Generic form names its values differently, so there only their indexes are compared. */
  private static void check(String name, String text, String table, boolean comparesNames) {
    OpGraph graph = MlirReader.read(text);
    long version = graph.version();
    Shardings alone = Propagation.run(Program.of(graph, Program.Options.SHARDY_ONLY));
    Shardings compiled = Propagation.run(Program.of(graph, Program.Options.AS_COMPILED));
    List<String> expected = table.lines().toList();
    assertEquals(expected.size(), alone.program().rows().size(), name);
    for (int i = 0; i < expected.size(); i++) {
      List<String> columns = new ArrayList<>(Arrays.asList(expected.get(i).split("\t", -1)));
      Row row = alone.program().rows().get(i);
      List<String> actual =
          List.of(
              row.path().toString(),
              comparesNames ? row.name() : columns.get(1),
              alone.text(row),
              compiled.text(compiled.program().rows().get(i)),
              row.index() < 0 ? "-" : Integer.toString(row.index()));
      assertEquals(columns.subList(0, actual.size()), actual, name);
    }
    assertEquals(version, graph.version(), "the graph is not edited");
  }

  /** Splits a file at its lines {@code // ----- NAME}. */
  private static Map<String, String> parts(String text) {
    Map<String, String> parts = new LinkedHashMap<>();
    for (String part : text.split("(?m)^// ----- ", -1)) {
      String[] nameAndText = part.split("\n", 2);
      if (nameAndText.length == 2) {
        parts.put(nameAndText[0], nameAndText[1]);
      }
    }
    return parts;
  }
}
