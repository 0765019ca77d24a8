package dev.settle.sharding.explain;

import dev.settle.Corpus;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.sharding.program.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The programs that explanations are tested on. */
public final class Fixtures {
  public static final Path FOLDER = Corpus.fixture("sharding/explain");

  private Fixtures() {}

  public static Program named(String name) {
    return read(FOLDER.resolve(name + ".mlir"), Program.Options.SHARDY_ONLY);
  }

  public static Program read(Path file, Program.Options options) {
    return Program.of(MlirReader.read(Corpus.bytes(file), file.getFileName().toString()), options);
  }

  public static List<Path> programsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> file.toString().matches(".*(?<!generic)\\.mlir(\\.gz)?"))
          .sorted()
          .toList();
    }
  }
}
