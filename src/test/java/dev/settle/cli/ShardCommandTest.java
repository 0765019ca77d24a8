package dev.settle.cli;

import static dev.settle.cli.Run.settle;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShardCommandTest {
  private static final Path MLP = Corpus.example("mlp.mlir");
  private static final String UNSHARDED =
      """
      func.func @main(%arg0: tensor<8x4xf32>) -> tensor<8x4xf32> {
        %0 = stablehlo.abs %arg0 : tensor<8x4xf32>
        return %0 : tensor<8x4xf32>
      }
      """;

  @Test
  void tsvHasARowForEachValueAndResult() {
    String rows =
        """
        main\t%arg0\t[model,-]
        main\t%arg1\t[-,model]
        main\t%arg2\t[data,-]
        main\t%0\t[data,model]
        main\t%1\t[data,model]
        main\t%2\t[data,-]
        main\t%3\t[data,-]
        main\treturn#0\t[data,-]
        """;
    assertEquals(new Run(0, rows, ""), settle("shard", MLP, "--format", "tsv"));
  }

  @Test
  void jsonAddsTheCosts() throws IOException {
    Run run = settle("shard", MLP, "--format", "json", "--stats");
    JsonNode json = new ObjectMapper().readTree(run.out());
    assertEquals("params['down']", json.at("/values/0/name").asText());
    assertEquals(1, json.get("collectives").size());
    assertEquals(
        List.of("all-reduce", "model", "1048576", "main", "%2", "mlp.py:19"),
        List.of("kind", "axes", "bytes", "function", "value", "source").stream()
            .map(field -> json.at("/collectives/0/" + field).asText())
            .toList());
    assertEquals(9 << 20, json.get("argumentBytes").asLong());
    assertEquals(1 << 20, json.get("outputBytes").asLong());
    assertTrue(json.get("diagnostics").isArray());
    assertTrue(new ObjectMapper().readTree(run.err()).has("solveMs"), run.err());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%arg1=[data,model]",
        "params['up'] = [data, model]",
        "params[up]=[{\"data\"}, {\"model\"}]",
        "arg1=#sdy.sharding<@mesh, [{\"data\"}, {\"model\"}]>",
        "%arg1=<mesh<[\"data\"=2, \"model\"=4]>, [{\"data\"}, {\"model\"}]>",
        "%arg1=[data,model]@mesh"
      })
  void setTakesEitherNameAndNotation(String assignment) throws IOException {
    Run run = settle("shard", MLP, "--set", assignment, "--format", "json");
    assertEquals(
        "[{\"function\":\"main\",\"value\":\"%arg1\",\"before\":\"[-,model]\",\"after\":\"[data,model]\"}]",
        new ObjectMapper().readTree(run.out()).get("changes").toString(), run.err());
  }

  @Test
  void aStarSetsEveryArgumentWhoseNameFits() {
    Run run = settle("shard", MLP, "--set", "par*[*]=[-,data]", "--format", "tsv");
    assertTrue(
        run.out().startsWith("main\t%arg0\t[-,data]\nmain\t%arg1\t[-,data]\nmain\t%arg2\t[data,-]"),
        run.out());
    assertRefused("no value has this name", settle("shard", MLP, "--set", "x*x=[-,-]"));
    assertRefused("is set twice", settle("shard", MLP, "--set", "x=[-,-]", "--set", "x*=[-,-]"));
  }

  @ParameterizedTest
  @CsvSource({"%1, '[-,model]'", "return#0, '[data,model]'"})
  void setTakesAnInnerValueOrAResult(String value, String sharding) {
    Run run = settle("shard", MLP, "--set", value + "=" + sharding, "--format", "tsv");
    assertTrue(run.out().contains("\t" + value + "\t" + sharding + "\n"), run.out() + run.err());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --set  | x                  | expected a value and a sharding
          --set  | x=data             | expected a value and a sharding
          --set  | y=[data,-]         | no value has this name
          --set  | x=[data]           | it has 1 dimension, but tensor<512x1024xf32> has 2
          --set  | x=[batch,-]        | no axis "batch". Its axes are data=2,model=4
          --set  | x=[data,data]      | used twice
          --mesh | data               | expected an axis and a size
          --mesh | data=0             | a size of at least 1
          --mesh | data=2,data=4      | names data twice
          --mesh | batch=2            | no mesh has an axis "batch"
          --mesh | data=999999999     | at most 2147483647 devices
          """)
  void refusesBadOptions(String option, String value, String cause) {
    assertRefused(cause, settle("shard", MLP, option, value));
  }

  @Test
  void warnsOfAnArgumentThatJaxCouldNotDivide() {
    Run run = settle("shard", MLP, "--mesh", "data=3", "--format", "tsv");
    assertEquals(0, run.status());
    assertTrue(run.out().contains("%arg2\t[-,-]"), run.out());
    assertTrue(run.err().contains("do not divide the shape of %arg2 (x)."), run.err());
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "tsv", "json"})
  void whyExplainsTheProgramAsItIsSet(String format) {
    Run run = settle("shard", MLP, "--why", "%1", "--set", "x=[-,-]", "--format", format);
    assertEquals(0, run.status(), run.err());
    assertTrue(run.out().contains("%arg1") && run.out().contains("mlp.py"), run.out());
    assertFalse(run.out().contains("data"), run.out());
  }

  @Test
  void aProgramWithNoMeshCanBeGivenOne() {
    assertRefused("<stdin>: the program has no mesh", Run.withInput(UNSHARDED, "shard", "-"));
    Run run = Run.withInput(UNSHARDED, "shard", "-", "--mesh", "a=4", "--set", "%arg0=[a,-]");
    assertTrue(run.out().contains("the sharding of 3 values"), run.out() + run.err());
    assertTrue(run.out().matches("(?s).*arguments +128 bytes +-> +32 bytes +-75%.*"), run.out());
  }

  @Test
  void saysWhatToDoWithOtherPrograms() {
    String gspmd = UNSHARDED.replace("xf32>)", "xf32> {mhlo.sharding = \"{devices=[2,1]<=[2]}\"})");
    assertRefused("jax_use_shardy_partitioner", Run.withInput(gspmd, "shard", "-"));
    String dynamic = "sdy.mesh @mesh = <[\"a\"=2]>\n" + UNSHARDED.replace("8x", "?x");
    assertRefused(
        "<stdin>:2:17: %arg0 has the dynamic shape", Run.withInput(dynamic, "shard", "-"));
    assertRefused("see settle place", settle("shard", "../examples/broken.pbtxt"));
  }

  @Test
  void goesOnAfterAPartThatCannotBeSharded() throws IOException {
    String parts = UNSHARDED + "// -----\n" + Files.readString(MLP);
    Run run = Run.withInput(parts, "shard", "-", "--split-input-file", "--format", "json");
    assertEquals(2, run.status());
    assertTrue(run.out().startsWith("null\n{\"version\":1"), run.out());
  }

  @Test
  void namesStayTextOnATerminal() throws IOException {
    String text = Files.readString(MLP).replace("loc(\"x\")", "loc(\"x\\1B[2J\")");
    Run run = Run.withInput(text, "shard", "-", "--set", "%arg2=[-,-]");
    assertEquals(0, run.status(), run.err());
    assertFalse(run.out().contains("\u001b"), run.out());
  }

  @Test
  void theReadmesPythonIsTheExamples() throws IOException {
    Matcher block =
        Pattern.compile("(?s)```python\n(.*?)```")
            .matcher(Files.readString(Path.of("../README.md")));
    assertTrue(block.find());
    String script = Files.readString(Path.of("../examples/mlp.py"));
    block.group(1).lines().forEach(line -> assertTrue(script.contains(line), line));
  }

  private static void assertRefused(String cause, Run run) {
    assertEquals(2, run.status(), run.out());
    assertEquals("", run.out());
    assertTrue(run.err().contains(cause), run.err());
  }
}
