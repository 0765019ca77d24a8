package dev.settle.toy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Dialects;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.dialect.ods.DumpedDialect;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.mlir.MlirReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The dialect that the manual adds with no code. */
class SignalTest {
  private static final Path FOLDER = Path.of("../examples/dialect");

  @Test
  void aDumpGivesSyntaxAndEffects() throws IOException {
    Path dump = FOLDER.resolve("signal.json");
    String text = Files.readString(FOLDER.resolve("scale.mlir"));
    Dialects dialects = DumpedDialect.add(Dialects.installed(), dump);
    OpGraph graph = MlirReader.read(text, dialects);
    Op scale = graph.functions().get(0).entry().first().orElseThrow();
    assertEquals("{clipped, factor = 4 : i32}", scale.attributes().toString());
    assertEquals(Effects.NONE, Effects.of(scale));
  }
}
