package dev.settle.graph.mlir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Attribute;
import dev.settle.graph.Location;
import dev.settle.graph.Location.CallSite;
import dev.settle.graph.Location.Fused;
import dev.settle.graph.Location.Named;
import dev.settle.graph.Location.Position;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocationsTest {
  private static final Position LINE_3 = new Position("f.py", 3, 7);
  private static final Named NAME = new Named("dense/MatMul", Location.UNKNOWN);

  @Test
  void readsEachKindOfLocation() {
    assertEquals(Location.UNKNOWN, location("loc(unknown)"));
    assertEquals(LINE_3, location("loc(\"f.py\":3:7)"));
    assertEquals(NAME, location("loc(\"dense/MatMul\")"));
    assertEquals(new Named("g", LINE_3), location("loc(\"g\"(\"f.py\":3:7))"));
    assertEquals(
        new CallSite(NAME, LINE_3), location("loc(callsite(\"dense/MatMul\" at \"f.py\":3:7))"));
    assertEquals(
        new Fused(Lists.immutable.of(NAME, LINE_3), Optional.of(Attribute.of("cse"))),
        location("loc(fused<\"cse\">[\"dense/MatMul\", \"f.py\":3:7])"));
  }

  @Test
  void aRangeKeepsItsStart() {
    assertEquals(LINE_3, location("loc(\"f.py\":3:7 to :20)"));
    assertEquals(LINE_3, location("loc(\"f.py\":3:7 to 9:1)"));
  }

  @Test
  void anAliasMayBeDefinedAfterItsUse() {
    assertEquals(
        new Named("g", LINE_3), location("loc(#b) #a = loc(\"f.py\":3:7) #b = loc(\"g\"(#a))"));
  }

  @Test
  void anArgumentHasALocationOfItsOwn() {
    OpGraph graph =
        MlirReader.read("func.func @f(%x: i1 loc(#x)) { return } #x = loc(\"f.py\":3:7)");

    assertEquals(LINE_3, ((Value.Argument) graph.values().get(0)).location());
  }

  /** The reader parses a repeated op once, and each copy must still get its own place. */
  @Test
  void anOpWithNoLocationIsWhereItsNameStands() {
    String text =
        """
        %a = "t.n"() : () -> i1
        // a comment

          %long = "t.n"() : () -> i1   %c = "t.n"() : () -> i1
        """;
    OpGraph graph = MlirReader.read(text.getBytes(UTF_8), "m.mlir");

    assertEquals(
        List.of("m.mlir:1:6", "m.mlir:4:11", "m.mlir:4:37"),
        graph.body().ops().stream().map(op -> op.location().toString()).toList());
  }

  @Test
  void aFileGivesItsPathToItsOps(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("m.mlir"), "\"t.a\"() : () -> ()\n");
    Position expected = new Position(file.toString(), 1, 1);

    assertEquals(expected, firstOp(MlirReader.read(file)).location());
    assertEquals(expected, firstOp(MlirReader.split(file).get(0).read()).location());
  }

  private static Location location(String text) {
    return firstOp(MlirReader.read("\"t.n\"() : () -> () " + text)).location();
  }

  private static Op firstOp(OpGraph graph) {
    return graph.body().first().orElseThrow();
  }
}
