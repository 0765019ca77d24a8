package dev.settle.cli.options;

import dev.settle.graph.Dialects;
import dev.settle.graph.dialect.ods.DumpedDialect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --dialect} option. */
public final class DialectOptions {
  @Option(
      names = "--dialect",
      paramLabel = "FILE.json",
      description = "Add the ops that 'llvm-tblgen --dump-json' printed to this file. Repeatable.")
  private List<Path> dumps = new ArrayList<>();

  private @Nullable Dialects dialects;

  /** Returns the installed dialects, with those that the option adds, which are read once. */
  public synchronized Dialects dialects() {
    if (dialects == null) {
      dialects = read();
    }
    return dialects;
  }

  private Dialects read() {
    Dialects all = Dialects.installed();
    for (Path dump : dumps) {
      all = DumpedDialect.add(all, dump);
    }
    return all;
  }
}
