package dev.settle.sharding;

import static dev.settle.cli.Run.settle;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import dev.settle.cli.Run;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The programs, and XLA's bytes, are from {@code bench/sharding/what_if.py --keep}. */
class WhatIfTest {
  private static Path program(String name) {
    return Corpus.fixture("sharding/whatif/" + name + ".mlir");
  }

  private static Run shard(String name, String options) {
    List<Object> arguments = new ArrayList<>(List.of("shard", program(name)));
    arguments.addAll(List.of(options.split(" ")));
    return settle(arguments.toArray());
  }

  private static JsonNode json(String name, String options) throws IOException {
    Run run = shard(name, "--format json " + options);
    assertEquals(0, run.status(), run.err());
    return new ObjectMapper().readTree(run.out());
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mlp    | mlp_fsdp   | --set %arg0=[model,data] --set %arg1=[data,model]                    | 46080  | 73756
          mlp    | mlp_data   | --set %arg0=[-,-] --set %arg1=[-,-] --set %arg2=[data*model,-]       | 297216 | 294940
          mlp    | mlp_mixed  | --mesh data=8,model=2 --set %arg1=[model,-] --set %arg2=[data,model] | 148608 | 147484
          mlp    | mlp_3x4    | --mesh data=3                                                        | 79872  | 73756
          mlp    | mlp_4x1    | --mesh data=4,model=1                                                | 299520 | 294940
          manual | manual_8x2 | --mesh data=8,model=2                                                | 266240 | 262172
          heads  | heads_8x2  | --mesh data=8,model=2                                                | 22528  | 6144
          ring   | ring_4x4   | --mesh data=4                                                        | 128    | 128
          """)
  void predictsWhatLoweringAgainGives(
      String first, String again, String options, long arguments, long outputs) throws IOException {
    JsonNode tried = json(first, options);
    JsonNode lowered = json(again, "");
    for (String field : List.of("sharding", "kind", "axes", "group", "bytes")) {
      String list = field.equals("sharding") ? "values" : "collectives";
      assertEquals(lowered.get(list).findValues(field), tried.get(list).findValues(field), field);
    }
    assertTrue(tried.get("trafficBytes").asLong() > 0);
    assertEquals(lowered.get("peakBytes"), tried.get("peakBytes"));
    assertEquals(arguments, tried.get("argumentBytes").asLong());
    assertEquals(outputs, tried.get("outputBytes").asLong());
    assertEquals(json(first, "").get("collectives"), tried.get("before").get("collectives"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ring   | --mesh model=8          | ring.mlir:5:12: stablehlo.collective_permute | written for 4 devices along "model"
          manual | --mesh data=3           | sdy.manual_computation                       | cut a size of 64 into 3 parts
          heads  | --mesh model=32         | stablehlo.                                   | Lower the program again
          ring   | --set %arg1=[data,-]    | cannot set %arg1                             | in a shard_map
          """)
  void refusesWhatAShardMapCannotFollow(String name, String options, String where, String cause) {
    Run run = shard(name, options);
    assertEquals(2, run.status());
    assertTrue(run.err().contains(where) && run.err().contains(cause), run.err());
  }

  @Test
  void leavesTheGraphAsItIs() {
    OpGraph graph = MlirReader.read(program("manual"));
    String text = MlirPrinter.print(graph);
    ShardingPrediction.of(
        graph, ShardingOptions.DEFAULT.withAxisSize("data", 4).withSharding("%arg2", "[-,-]"));
    assertEquals(text, MlirPrinter.print(graph));
  }

  @Test
  void theManualsExample() {
    OpGraph graph = MlirReader.read(Corpus.example("mlp.mlir"));
    ShardingOptions options =
        ShardingOptions.DEFAULT.withAxisSize("data", 8).withSharding("x", "[data,model]");
    ShardingPrediction prediction = ShardingPrediction.of(graph, options);
    String result = prediction.shardingsOf("result").get(0).toString(); // [data,model]
    long bytes = prediction.argumentBytes();

    assertEquals("[data,model]", result);
    assertEquals((2 * 1024 * 1024 + 64 * 256) * 4, bytes);
  }
}
