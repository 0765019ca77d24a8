package dev.settle.planning.sweep;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.settle.Corpus;
import dev.settle.planning.run.Methods;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A copy of an experiment, and of the folder of results that Settle 0.1.0 wrote for it. */
abstract class SweepFixture {
  @TempDir Path folder;
  Path out;

  @BeforeEach
  void copyFixture() throws IOException {
    Path fixture = Corpus.fixture("planning/sweep-0.1.0");
    try (Stream<Path> tree = Files.walk(fixture)) {
      for (Path path : tree.skip(1).toList()) {
        Files.copy(path, folder.resolve(fixture.relativize(path).toString()));
      }
    }
    out = folder.resolve("results");
  }

  Experiment experiment() {
    return Experiment.read(folder.resolve("experiment.json"), Methods.load());
  }

  Sweep sweep() {
    return sweep("1/1", 1);
  }

  Sweep sweep(String shard, int jobs) {
    return Sweep.run(experiment(), out, Shard.parse(shard, "shard"), jobs, (done, total) -> {});
  }

  void changeExperiment(String from, String to) throws IOException {
    Path file = folder.resolve("experiment.json");
    Files.writeString(file, Files.readString(file).replace(from, to));
  }

  /** Lists the files of a part of the results whose names start with {@code prefix}. */
  List<Path> files(String part, String prefix) throws IOException {
    try (Stream<Path> files = Files.list(out.resolve(part))) {
      return files
          .filter(file -> file.getFileName().toString().startsWith(prefix))
          .sorted()
          .toList();
    }
  }

  void edit(String part, String prefix, Consumer<ObjectNode> change) throws IOException {
    for (Path file : files(part, prefix)) {
      ObjectNode json = (ObjectNode) new ObjectMapper().readTree(file.toFile());
      change.accept(json);
      Files.writeString(file, json.toString());
    }
  }

  static List<Row> ofBranches(Sweep sweep) {
    return sweep.rows().stream().filter(row -> row.graph().equals("branches.json")).toList();
  }
}
