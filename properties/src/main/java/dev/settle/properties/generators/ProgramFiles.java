package dev.settle.properties.generators;

import dev.settle.graph.Dialects;
import dev.settle.graph.mlir.MlirPart;
import dev.settle.graph.mlir.MlirReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** A user's MLIR files, as the programs that laws are tried on. */
final class ProgramFiles {
  private record Module(String origin, MlirPart text) {}

  private final Dialects dialects;
  private final List<Module> modules = new ArrayList<>();

  /** Reads each file once, so that a faulty one is reported before any law blames the analysis. */
  ProgramFiles(Dialects dialects, List<Path> paths) {
    this.dialects = dialects;
    for (Path file : paths.stream().flatMap(path -> filesAt(path).stream()).toList()) {
      for (MlirPart part : MlirReader.split(file)) {
        part.read(dialects);
        modules.add(new Module(file + ":" + part.firstLine(), part));
      }
    }
  }

  private static List<Path> filesAt(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> all = Files.walk(path)) {
      List<Path> files = all.filter(file -> file.toString().endsWith(".mlir")).sorted().toList();
      if (files.isEmpty()) {
        throw new IllegalArgumentException(path + " holds no .mlir file");
      }
      return files;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  int size() {
    return modules.size();
  }

  /** Returns the modules in turn, so that as many tries as there are modules meet them all. */
  Arbitrary<Program> inTurn(Programs vocabulary, int edits) {
    AtomicInteger turn = new AtomicInteger();
    return Arbitraries.randomValue(
        random -> {
          Module module = modules.get(turn.getAndIncrement() % size());
          long seed = random.nextLong();
          return new Program(() -> history(vocabulary, module, seed, edits), module.origin(), seed);
        });
  }

  private Program.History history(Programs vocabulary, Module module, long seed, int edits) {
    Draft draft = new Draft(vocabulary, module.text().read(dialects));
    List<Program.Edit> changes = new ArrayList<>();
    for (Tape edit : Tape.recording(new Random(seed), edits).block(edits, edits)) {
      changes.add(() -> new Editor(draft, edit).editAnyGraph());
    }
    return new Program.History(draft.graph, changes);
  }
}
