package dev.settle.cli;

import dev.settle.graph.Dialects;
import dev.settle.graph.dialect.ods.DumpedDialect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --dialect} option. */
final class DialectOptions {
  @Option(
      names = "--dialect",
      paramLabel = "FILE.json",
      description = "Add the ops that 'llvm-tblgen --dump-json' printed to this file. Repeatable.")
  private List<Path> dumps = new ArrayList<>();

  /** Returns the installed dialects, with those that the option adds. */
  Dialects dialects() {
    Dialects dialects = Dialects.installed();
    for (Path dump : dumps) {
      dialects = DumpedDialect.add(dialects, dump);
    }
    return dialects;
  }
}
