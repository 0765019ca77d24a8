package dev.settle.graph.sharding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.TextFiles;
import dev.settle.graph.Value;
import dev.settle.graph.cost.OpCost;
import dev.settle.graph.mlir.MlirReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShardingRulesTest {
  private static final String NORM =
      "stablehlo.custom_call @rms_norm(%arg0, %arg1) ATTRIBUTES"
          + " : (tensor<2x4x8xf32>, tensor<8xf32>) -> (tensor<2x4x8xf32>)";

  /** Reads one op, whose operands are {@code %arg0} and so on and whose results are unnamed. */
  private static Op op(String text) {
    String[] types =
        text.substring(text.lastIndexOf(" : (") + 4, text.length() - 1).split("\\) -> \\(", -1);
    StringJoiner arguments = new StringJoiner(", ");
    String[] operands = types[0].split(", ", -1);
    for (int i = 0; i < operands.length; i++) {
      arguments.add("%arg" + i + ": " + operands[i]);
    }
    OpGraph graph =
        MlirReader.read(
            """
            func.func @main(%s) {
              %%out:%d = %s
              return
            }
            func.func private @inner(tensor<4x8xf32>) -> tensor<4x8xf32>
            """
                .formatted(arguments, types[1].split(", ", -1).length, text));
    return graph.function("main").orElseThrow().entry().first().orElseThrow();
  }

  private static String rule(Op op) {
    return new ShardingRules().of(op).map(ShardingRule::toString).orElse("-");
  }

  @Test
  void eachOpHasShardysRule() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("rules.txt")) {
      List<String> lines = new String(in.readAllBytes(), UTF_8).lines().skip(1).toList();
      assertTrue(lines.size() > 100);
      for (int i = 0; i < lines.size(); i += 2) {
        String expected = lines.get(i + 1).strip();
        assertEquals(expected, rule(op(lines.get(i))), lines.get(i));
        if (!expected.equals("-")) {
          assertEquals(expected, ShardingRule.parse(expected).toString());
        }
      }
    }
  }

  @Test
  void theCorpusHasTheSameRules() throws IOException {
    String corpus = System.getProperty("settle.corpus", "");
    assumeTrue(!corpus.isEmpty());
    int programs = 0;
    for (String folder : List.of("real", "rules", "random")) {
      Path home = Path.of(corpus, "stablehlo", folder);
      for (String line : TextFiles.read(home.resolve("index.tsv")).lines().skip(1).toList()) {
        String[] files = line.split("\t", -1);
        compare(MlirReader.read(TextFiles.read(home.resolve(files[0]))), home.resolve(files[1]));
        programs++;
      }
    }
    assertEquals(319, programs);
  }

  private static void compare(OpGraph graph, Path expected) throws IOException {
    ShardingRules rules = new ShardingRules();
    Map<String, List<Value>> numbered = new HashMap<>();
    for (Func function : graph.functions()) {
      numbered.put(function.name(), number(function.op(), new ArrayList<>()));
    }
    for (String line : TextFiles.read(expected).lines().skip(1).toList()) {
      String[] row = line.split("\t", -1);
      if (row[4].equals("-") || row[2].equals("dead")) {
        continue;
      }
      String function = row[0].substring(row[0].lastIndexOf(':') + 1);
      Value value = numbered.get(function).get(Integer.parseInt(row[4]));
      Optional<ShardingRule> rule =
          value.definingOp().filter(op -> value.index() == 0).flatMap(rules::of);
      assertEquals(row[5], rule.map(Object::toString).orElse("-"), () -> expected + ": " + line);
    }
  }

  private static List<Value> number(Op parent, List<Value> values) {
    for (Region region : parent.regions()) {
      for (Block block : region.blocks()) {
        values.addAll(block.arguments());
        for (Op op : block) {
          values.addAll(op.results());
          number(op, values);
        }
      }
    }
    return values;
  }

  @Test
  void equalRulesAreOneObject() {
    ShardingRules rules = new ShardingRules();
    Op negation = op("stablehlo.negate %arg0 : (tensor<4x8xf32>) -> (tensor<4x8xf32>)");
    assertSame(rules.identity(negation.result(0).type(), 1, 1), rules.of(negation).orElseThrow());
  }

  @Test
  void aDynamicShapeHasNoRule() {
    assertEquals("-", rule(op("stablehlo.negate %arg0 : (tensor<?xf32>) -> (tensor<?xf32>)")));
  }

  @Test
  void aUsersDialectGivesTheRuleAndCostOfACustomCall() {
    Op call = op(NORM.replace("ATTRIBUTES", ""));
    assertEquals("([i, j, k], [k])->([i, j, k]) {i=2, j=4, k=8} need_replication={k}", rule(call));
    assertEquals(Optional.of(new OpCost(256, 544)), OpCost.find(call));
  }

  @Test
  void anOpsOwnRuleComesFirst() {
    String own = "([i, j, k], [l])->([i, j, k]) {i=2, j=4, k=8, l=8} reduction={l}, custom";
    assertEquals(own, rule(withRule(own)));
  }

  private static Op withRule(String rule) {
    return op(
        NORM.replace("ATTRIBUTES", "{sdy.sharding_rule = #sdy.op_sharding_rule<" + rule + ">}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "([i])->([i]) {i=8} | does not fit",
        "([i, j, k], [l])->([i, j, k]) {i=2, j=4, k=8} | l has no size",
        "([i, i, k], [k])->([i, j, k]) {i=2, j=4, k=8} | twice",
        "([i, j, k], [k])->([i, j, k]) {i=2, j=4, k=8} summed={k} | no kind of factor",
        "i | expected a rule"
      })
  void aBadRuleIsRefusedWithItsCause(String rule, String cause) {
    String message = assertThrows(InputException.class, () -> rule(withRule(rule))).getMessage();
    assertTrue(message.contains(cause) && message.contains("stablehlo.custom_call"), message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"abd->abd", "ab,d->abd", "abd,a->abd", "aad,d->aad", "abd,d"})
  void anEinsumMustFitItsOp(String einsum) {
    Op call = op(NORM.replace("ATTRIBUTES", ""));
    assertThrows(IllegalArgumentException.class, () -> ShardingRule.einsum(call, einsum, ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "4 | 1 | 1x4 | ([j])->([i, j]) {i=1, j=4}",
        "4x1 | 0, 1 | 4x8 | ([i, j])->([i]) {i=4, j=1} then ([i])->([i, j]) {i=4, j=8}",
        "4 | 0 | 4x8 | -",
        "4x8 | 1, 0 | 8x4 | -"
      })
  void xlaRewritesSomeBroadcasts(String from, String dimensions, String to, String expected) {
    Op broadcast =
        op(
            "stablehlo.broadcast_in_dim %%arg0, dims = [%s] : (tensor<%sxf32>) -> (tensor<%sxf32>)"
                .formatted(dimensions, from, to));
    Optional<BroadcastRewrite> rewrite = new ShardingRules().broadcastRewrite(broadcast);
    assertEquals(
        expected,
        rewrite
            .map(it -> it.reshape() + it.broadcast().map(last -> " then " + last).orElse(""))
            .orElse("-"));
  }
}
