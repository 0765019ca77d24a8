package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplitInputTest {
  private static final String SPLIT = "--split-input-file";
  private static final String PARTS =
      """
      %a = arith.constant 1 : i32
      // -----
      %a = arith.addi %missing, %missing : i32
      // -----
      %a = arith.constant 3 : i32
      %b = arith.addi %a, %a : i32
      """;

  @TempDir Path scratch;
  private Path file;

  @BeforeEach
  void writeFile() throws IOException {
    file = Files.writeString(scratch.resolve("parts.mlir"), PARTS);
  }

  @Test
  void optKeepsThePlaceOfEveryPart() {
    Run run = Run.withInput(PARTS, "opt", "-", SPLIT);

    assertEquals(2, run.status());
    assertEquals("settle: <stdin>:3:17: the value '%missing' is not defined\n", run.err());
    assertEquals(
        """
        module {
          %a = arith.constant 1 : i32
        }
        // -----
        // -----
        module {
          %a = arith.constant 3 : i32
          %b = arith.addi %a, %a : i32
        }
        """,
        run.out());
    assertEquals(0, Run.withInput(run.out(), "opt", "-", SPLIT).status());
  }

  @Test
  void analyzeGivesEachPartItsOwnFacts() {
    Run run = Run.settle("analyze", file, SPLIT, "--analysis", "constants", "--format", "json");
    List<String> lines = run.out().lines().toList();

    assertEquals(List.of(3, "null"), List.of(lines.size(), lines.get(1)));
    assertTrue(lines.get(2).contains("\"constants\":\"6"), run.out());
  }

  @Test
  void whyNeedsTheValueInOnePartOnly() {
    assertFalse(Run.settle("analyze", file, SPLIT, "--why", "%b").err().contains("has no value"));
    assertTrue(Run.settle("analyze", file, SPLIT, "--why", "%c").err().contains("has no value"));
  }

  @Test
  void reportWritesAPageForEachPartThatItReads() {
    Run.settle("report", file, SPLIT, "-o", scratch.resolve("out.html"));

    assertEquals(
        List.of(true, false, true),
        List.of(1, 2, 3).stream()
            .map(part -> Files.exists(scratch.resolve("out-" + part + ".html")))
            .toList());
  }

  @Test
  void partsThatClashNameTheOption() {
    assertTrue(Run.settle("analyze", file).err().contains(SPLIT));
  }
}
