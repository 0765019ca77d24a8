package dev.settle.sharding.explain;

import dev.settle.Corpus;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.sharding.program.Program;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** The programs that explanations are tested on. */
public final class Fixtures {
  public static final Path FOLDER = Corpus.fixture("sharding/explain");

  private Fixtures() {}

  public static Program named(String name) {
    return read(FOLDER.resolve(name + ".mlir"), Program.Options.SHARDY_ONLY);
  }

  public static Program read(Path file, Program.Options options) {
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
      return Program.of(MlirReader.read(in.readAllBytes(), file.getFileName().toString()), options);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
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
