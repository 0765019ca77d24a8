package dev.settle.graph.mlir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitTest {
  private static final String PART = "!t = i32\nfunc.func private @f(!t)\n";

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void readsEachPartAloneWithThePositionsOfTheWholeFile(String lineEnd) {
    String text =
        "\uFEFF" + PART + "// -----\n\"t.u\"(%x) : (i1) -> ()\n  // ------- next\n" + PART;
    List<MlirPart> parts = MlirReader.split(text.replace("\n", lineEnd).getBytes(UTF_8), "f");

    assertEquals(List.of(1, 4, 6), parts.stream().map(MlirPart::firstLine).toList());
    assertEquals("f:4:7: the value '%x' is not defined", refusal(parts.get(1)::read));
    assertEquals("f:7:1", parts.get(2).read().body().first().orElseThrow().location().toString());
    assertEquals(MlirPrinter.print(parts.get(0).read()), MlirPrinter.print(parts.get(2).read()));
  }

  @Test
  void aPartWithNoOpIsAnEmptyModule() {
    List<MlirPart> parts =
        MlirReader.split(("// -----\n" + PART + "// -----").getBytes(UTF_8), "f");

    assertEquals(
        List.of(true, false, true),
        parts.stream().map(part -> part.read().body().first().isEmpty()).toList());
  }

  @Test
  void namesTheOptionOnlyWherePartsClash() {
    String clash = refusal(() -> MlirReader.read(PART + "// -----\n" + PART));
    String fault = refusal(() -> MlirReader.read(PART + "// -----\n\"t.u\"(%x) : (i1) -> ()"));

    assertTrue(clash.matches("<text>:4:1: the alias '!t' is defined twice.*--split-input-file"));
    assertEquals("<text>:4:7: the value '%x' is not defined", fault);
  }

  private static String refusal(Executable reading) {
    return assertThrows(InputException.class, reading).getMessage();
  }
}
