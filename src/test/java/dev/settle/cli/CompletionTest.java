package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class CompletionTest {
  private final String script = Completion.script();

  @Test
  void everyCommandIsCompleted() {
    for (String command : Main.commandLine("").getSubcommands().keySet()) {
      assertTrue(script.contains("function _picocli_settle_" + command + "()"), command);
    }
  }

  @Test
  void formatsAreSpelledAsInTheHelp() {
    assertTrue(script.contains("graphml"));
    assertFalse(script.contains("GRAPHML"));
  }
}
