package dev.settle.sharding.why;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.io.JsonOutput;
import dev.settle.sharding.explain.Blocker;
import dev.settle.sharding.explain.Explainer;
import dev.settle.sharding.explain.Fixtures;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.ValueLookup;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WhyTest {
  private static Why why(String fixture, String name) {
    Program program = Fixtures.named(fixture);
    return Why.of(program, new ValueLookup(program).find(name));
  }

  private static JsonNode json(Why why) throws IOException {
    StringWriter out = new StringWriter();
    JsonOutput.writeObject(out, why::writeFields);
    return new ObjectMapper().readTree(out.toString());
  }

  @Test
  void textShortensALongChainThatJsonAndTsvGiveWhole() throws IOException {
    Why why = why("mlp_megatron", "%19");
    JsonNode chain = json(why).at("/axes/0/chain");
    assertEquals("annotation", chain.at("/0/kind").asText());
    assertEquals("batch[0]", chain.at("/0/name").asText());
    assertEquals("real.py", chain.at("/1/file").asText());
    assertEquals(85, chain.at("/1/line").asInt());
    assertEquals("%19", chain.get(chain.size() - 1).get("value").asText());
    String gap = "  ... " + (chain.size() - 10) + " more steps, at real.py:85";
    assertEquals(1, why.lines().stream().filter(line -> line.startsWith(gap)).count());
    StringWriter tsv = new StringWriter();
    why.writeTsv(tsv);
    assertEquals(chain.size(), tsv.toString().lines().filter(l -> l.startsWith("0\t")).count());
  }

  @Test
  void aBlockerHasTheChainOfTheAxisThatItStopped() throws IOException {
    JsonNode blocker = json(why("barrier_none", "%0")).at("/blockers/0");
    assertEquals("barrier", blocker.get("kind").asText());
    assertEquals(5, blocker.get("line").asInt());
    assertEquals("return#0", blocker.at("/chain/0/value").asText());
  }

  @Test
  void eachCopyOfAConstantIsExplained() {
    Why why = why("constant_is_no_bridge", "%cst");
    assertEquals(
        List.of("[-]", "[x]"), why.copies().stream().map(Why.Copy::sharding).sorted().toList());
  }

  @Test
  void aDeadValueHasNoChain() {
    assertTrue(why("dead_chain", "%1").lines().contains("Nothing uses it, so Shardy removes it."));
  }

  @Test
  void saysWhetherTheOrderDecides() throws IOException {
    JsonNode order = json(why("order_x_first", "%1")).get("order");
    assertEquals("proven", order.get("dependence").asText());
    assertEquals("[y]", order.at("/others/0").asText());
    assertEquals(Why.Order.INDEPENDENT, why("order_x_first", "%arg1").order());
  }

  @Test
  void anAxisCanComeTooLateForACall() {
    Program program = Fixtures.named("seed_071");
    Explainer explainer = Explainer.of(program);
    assertTrue(
        IntStream.range(0, program.valueCount())
            .mapToObj(explainer::blockers)
            .flatMap(List::stream)
            .anyMatch(blocker -> blocker.kind() == Blocker.Kind.TOO_LATE));
  }
}
