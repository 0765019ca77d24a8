package dev.settle.graph.mlir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadTextTest {
  private static final String WAYS_ON =
      "print the module in generic form, as with 'mlir-opt --mlir-print-op-generic', or give the"
          + " op's definition with '--dialect FILE.json'";

  /** Each row has a text, in which {@code §} marks the fault, and the reason to be given. */
  @ParameterizedTest
  @CsvFileSource(resources = "bad-text.txt", delimiterString = " => ", quoteCharacter = '`')
  void saysWhatIsWrongAndWhere(String marked, String reason) {
    String place = "bad.mlir:1:" + (marked.indexOf('§') + 1);

    assertEquals(
        place + ": " + reason.replace("WAYS ON", WAYS_ON),
        refusal(marked.replace("§", "").getBytes(UTF_8)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void countsLinesHoweverTheyEnd(String end) {
    String text =
        String.join(end, "\uFEFF// note", "", "func.func @f() {", "  return %x : i1", "}");

    assertEquals("bad.mlir:4:10: the value '%x' is not defined", refusal(text.getBytes(UTF_8)));
  }

  @Test
  void refusesAFileThatStopsAnywhere() {
    String text = Fixtures.text("tensorflow").strip();
    for (int end = 0; end < text.length(); end += 7) {
      String message = refusal(text.substring(0, end).getBytes(UTF_8));
      assertTrue(message.matches("bad\\.mlir:\\d+:\\d+: .+"), message);
    }
  }

  @Test
  void namesOtherKindsOfFile() {
    assertTrue(refusal("ML\u00EFR\r".getBytes(ISO_8859_1)).contains("this is MLIR bytecode"));
    assertTrue(refusal("module {}".getBytes(UTF_16)).contains("this is UTF-16 text"));
  }

  @Test
  void namesAFileThatIsMissing(@TempDir Path folder) {
    Path file = folder.resolve("absent.mlir");

    assertEquals(
        file + ": no such file or folder",
        assertThrows(InputException.class, () -> MlirReader.read(file)).getMessage());
  }

  private static String refusal(byte[] bytes) {
    return assertThrows(InputException.class, () -> MlirReader.read(bytes, "bad.mlir"))
        .getMessage();
  }
}
