package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveWarmUpTest {
  /** The launcher discards what they print, so a command that broke would only slow every start. */
  @Test
  void everyCommandRunsAndAcceptsItsInput(@TempDir Path folder) {
    Set<String> untrained = new HashSet<>(Main.commandLine("").getSubcommands().keySet());
    for (List<String> command :
        ClassArchiveWarmUp.commands(Path.of("../examples"), folder.resolve("output"))) {
      Run run = Run.settle(command.toArray());

      boolean needsOption = run.err().startsWith("settle: device-specs:");
      assertTrue(run.status() != 2 || needsOption, command + ": " + run.err());
      untrained.remove(command.get(0));
    }
    assertEquals(Set.of(), untrained);
  }
}
