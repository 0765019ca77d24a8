package dev.settle.report;

import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Search finds an op by any name that the command line takes or prints. */
class PageSearchTest {
  @RegisterExtension static final Browser browser = new Browser();

  @TempDir Path folder;

  /** Types each query, and lists what the first row names, and where that is. */
  private static final String FIRST_ROWS =
      """
      const field = document.getElementById("search");
      return arguments[0].map((query) => {
        field.value = query;
        field.dispatchEvent(new Event("input"));
        const parts = document.querySelectorAll(".match:first-child :is(.name, .where)");
        return [...parts].map((part) => part.textContent).join(" in ");
      });
      """;

  private static final String NAMED =
      """
      func.func private @"my layer"(%x: tensor<f32>) -> tensor<f32> {
        %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32> loc("dense/negate")
        return %0 : tensor<f32>
      }
      func.func @main(%x: tensor<f32>) -> tensor<f32> {
        %0:3 = "tf.Unpack"(%x) : (tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>)
        %1 = func.call @"my layer"(%0#2) : (tensor<f32>) -> tensor<f32>
        return %1 : tensor<f32>
      }
      """;

  private static List<String> firstRows(List<String> queries) {
    return ((List<?>) browser.run(FIRST_ROWS, queries)).stream().map(String::valueOf).toList();
  }

  private static void assertFinds(String op, String... queries) {
    for (String query : queries) {
      browser.search(query);
      assertEquals(List.of(op), browser.names(".selected"), query);
      browser.type(Keys.ESCAPE);
    }
  }

  private static List<String[]> tsv(Object... arguments) {
    List<Object> all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("--format", "tsv"));
    List<String[]> rows =
        Run.settle(all.toArray()).out().lines().skip(1).map(line -> line.split("\t")).toList();
    assertFalse(rows.isEmpty());
    return rows;
  }

  /** Checks that each query's first row has the name, which the query may abbreviate. */
  private static void assertFirstRowsName(List<String> queries, List<String> names) {
    List<String> rows = firstRows(queries);
    for (int i = 0; i < rows.size(); i++) {
      String row = rows.get(i).replaceFirst("^([^ ]*) in .*", "$1");
      assertTrue(
          names.get(i).startsWith(row) && !row.isEmpty(), queries.get(i) + ": " + rows.get(i));
    }
  }

  @Test
  void rowsTellOpsOfOneNameApart() throws IOException {
    browser.report(folder, Files.writeString(folder.resolve("named.mlir"), NAMED));
    browser.type("/", "%0");
    assertEquals(
        List.of("dense/negate · @my layer · named.mlir:2:8", "@main · named.mlir:6:10"),
        browser.texts(".match .where"));
  }

  @Test
  void findsFunctionsSingleResultsAndOpsWithALocation() throws IOException {
    browser.report(folder, Files.writeString(folder.resolve("named.mlir"), NAMED));
    assertFinds("@my layer", "@layer", "@\"my layer\"");
    assertFinds("dense/negate", "@my layer:%0", "@\"my layer\":0", "'dense/negate'");
    browser.search("%0#2");
    assertEquals(List.of("#op=@main:%250%232"), browser.attributes(".permalink", "href"));
  }

  @Test
  void findsEveryValueThatAnalyzeLists() throws IOException {
    Path model = Samples.write(folder, Samples.CALLS);
    for (Path input : List.of(Corpus.fixture("report/loop.mlir"), model)) {
      browser.report(folder, input);
      List<String[]> rows = tsv("analyze", input, "--analysis", "location");
      List<String> names = rows.stream().map(row -> row[1]).toList();
      assertFirstRowsName(names, names);
      assertFirstRowsName(rows.stream().map(row -> "@" + row[0] + ":" + row[1]).toList(), names);
    }
  }

  @Test
  void findsEveryNodeThatPlaceLists() throws IOException {
    Path model = Samples.write(folder, Samples.CALLS);
    browser.report(folder, model, "--devices", "cpu=1,gpu=1");
    for (String[] row : tsv("place", model, "--devices", "cpu=1,gpu=1", "--bodies")) {
      browser.search(row[0]);
      assertEquals(List.of(row[0]), browser.texts("#details .subject"));
    }
    assertFinds("x", "x:0", "'x'", "^x");
    assertFinds("second/y", "second/y:0");
    browser.search("@f");
    assertEquals(1, browser.names(".selected.function").size());
  }

  @Test
  void findsEveryValueThatShardLists() throws IOException {
    Path program = Corpus.fixture("report/sharded.mlir");
    browser.report(folder, program);
    List<String[]> rows = tsv("shard", program);
    assertFirstRowsName(
        rows.stream().map(row -> row[0] + ":" + row[1]).toList(),
        rows.stream().map(row -> row[1]).toList());
    assertFinds("%arg1", "params['w']", "params[w]", "params*[w]");
    assertFinds("@act", "@act");
    browser.search("main/1:act:%0");
    browser.reload();
    assertEquals(List.of("main/1:act"), browser.texts("#details option:checked"));
  }

  @Test
  void theExactCaseComesFirst() throws IOException {
    browser.report(
        folder, Samples.write(folder, input("Add"), input("add"), input("a/Mul"), input("b/mul")));
    assertFirstRowsName(
        List.of("add", "Add", "mul", "Mul", "ADD"), List.of("add", "Add", "b/mul", "a/Mul", "Add"));
  }
}
