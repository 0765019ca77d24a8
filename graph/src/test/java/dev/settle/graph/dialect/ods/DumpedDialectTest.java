package dev.settle.graph.dialect.ods;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Dialects;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Trait;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.MemoryAccess.Kind;
import dev.settle.graph.mlir.MlirReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a dump says besides syntax, and how a bad one is refused. */
class DumpedDialectTest {
  @TempDir Path folder;

  private Path edited(String from, String to) throws IOException {
    String text = Files.readString(Demo.DUMP);
    assertTrue(text.contains(from), from);
    return Files.writeString(folder.resolve("edited.json"), text.replace(from, to));
  }

  private static boolean hasFlow(Op op) {
    return Dialect.of(op).orElseThrow().flow(op.name()).orElseThrow().appliesTo(op);
  }

  @Test
  void functionsReturnsAndCallsWorkFromTheirTraits() {
    OpGraph graph =
        Demo.read("demo.call @f(%c, %x, %i, %m) : (i1, f32, index, memref<4xf32>) -> ()");
    assertTrue(Demo.find(graph, "demo.func").has(Trait.FUNCTION));
    assertTrue(Demo.find(graph, "demo.return").has(Trait.RETURN));
    assertTrue(Demo.find(graph, "demo.call").has(Trait.CALL));
    assertTrue(hasFlow(Demo.find(graph, "demo.call")));
  }

  @Test
  void aCallThatDoesNotFitItsCalleeHasUnknownFlow() {
    assertFalse(hasFlow(Demo.find(Demo.read("demo.call @f(%c) : (i1) -> ()"), "demo.call")));
  }

  @Test
  void effectsAreKnownValueByValue() {
    OpGraph graph =
        Demo.read(
            """
            %r:2 = demo.move %m : memref<4xf32> to memref<4xf32>
            %k = demo.const 1 : i8
            %t = demo.launch
            demo.try {}
            """);
    Op move = Demo.find(graph, "demo.move");
    assertEquals(
        List.of(
            MemoryAccess.of(Kind.READ, move.operand(0)),
            MemoryAccess.of(Kind.FREE, move.operand(0)),
            MemoryAccess.of(Kind.ALLOCATE, move.result(1))),
        Dialect.of(move).orElseThrow().accesses(move).orElseThrow());
    assertEquals(Effects.WRITE, Effects.of(move));
    assertEquals(Effects.NONE, Effects.of(Demo.find(graph, "demo.const")));
    assertEquals(Effects.NONE, Effects.of(Demo.find(graph, "demo.try")));
    assertEquals(Effects.UNKNOWN, Effects.of(Demo.find(graph, "demo.launch")));
    assertTrue(Demo.find(graph, "demo.const").has(Trait.CONSTANT));
    assertFalse(Demo.find(graph, "demo.end").has(Trait.RETURN));
  }

  @Test
  void dumpsOfOneDialectAddUp() throws IOException {
    Dialects both = DumpedDialect.add(Demo.DIALECTS, edited("\"const\"", "\"literal\""));
    OpGraph graph = MlirReader.read("%a = demo.const 1 : i8\n%b = demo.literal 2 : i8", both);
    assertTrue(Demo.find(graph, "demo.literal").has(Trait.CONSTANT));
  }

  @Test
  void aShippedDialectStays() throws IOException {
    Dialects dialects = DumpedDialect.add(Dialects.installed(), edited("\"demo\"", "\"scf\""));
    assertSame(Dialects.installed().find("scf").orElseThrow(), dialects.find("scf").orElseThrow());
  }

  @Test
  void aBadFormatStopsOnlyTheCustomFormOfItsOp() throws IOException {
    Dialects dialects =
        DumpedDialect.add(Dialects.installed(), edited("attr-dict $value", "attr-dict $other"));
    MlirReader.read(
        "%a = \"demo.const\"() {value = 1 : i8} : () -> i8\n%b = demo.launch", dialects);
    InputException refusal =
        assertThrows(InputException.class, () -> MlirReader.read("demo.const 1 : i8", dialects));
    assertTrue(refusal.getMessage().contains("nothing called 'other'"), refusal.getMessage());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          '' ~ has no '!instanceof'
          [1] ~ has no '!instanceof'
          def Op; ~ not valid JSON
          {"!instanceof": { ~ not valid JSON
          {"!instanceof": {}} {} ~ not valid JSON
          {"!instanceof": {"Op": []}} ~ defines no op
          {"!instanceof": {"Op": ["A"]}} ~ the record 'A', which it does not hold
          {"!instanceof": {"Op": ["A"]}, "A": {}} ~ no valid 'opDialect'
          """)
  void aBadDumpIsRefusedWithItsNameAndItsFault(String text, String problem) throws IOException {
    Path dump = Files.writeString(folder.resolve("bad.json"), text);
    String message =
        assertThrows(InputException.class, () -> DumpedDialect.add(Dialects.installed(), dump))
            .getMessage();
    assertTrue(message.startsWith(dump.toString()) && message.contains(problem), message);
  }
}
