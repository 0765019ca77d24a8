package dev.settle.graph.mlir;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.settle.graph.OpGraph;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** Modules as other projects saved them, each beside the generic form that MLIR 21 prints. */
class PublicCorpusTest {
  @Test
  void everyModuleIsWhatMlirReads() throws IOException {
    String corpus = System.getProperty("settle.corpus", "");
    assumeFalse(corpus.isEmpty(), "settle.corpus is not set");
    try (Stream<Path> files = Files.list(Path.of(corpus, "public-mlir", "upstream"))) {
      List<Path> modules =
          files.filter(file -> file.toString().endsWith(".mlir")).sorted().toList();

      assertEquals(200, modules.size());
      assertAll(modules.stream().map(module -> () -> assertEqualsItsTwin(module)));
    }
  }

  private static void assertEqualsItsTwin(Path module) throws IOException {
    Path twin = Path.of(module.toString().replaceFirst("\\.mlir$", ".generic.mlir.gz"));
    OpGraph saved = MlirReader.read(module);
    RoundTripTest.assertKept(saved);
    try (InputStream in = new GZIPInputStream(Files.newInputStream(twin))) {
      OpGraph generic = MlirReader.read(in.readAllBytes(), twin.toString());
      SameProgram.assertSame(generic, saved, module.getFileName().toString());
    }
  }
}
