package dev.settle.planning.sweep;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Reads and writes the file in {@code runs/} that holds a finished run's row. */
final class RunFile {
  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private RunFile() {}

  /** Returns a trial's row, if this or any other process has finished it. */
  static Optional<Row> read(Folder folder, Trial trial) {
    Path file = folder.resolve(trial.runPath());
    try {
      if (!Files.exists(file) || !(MAPPER.readTree(file.toFile()) instanceof ObjectNode json)) {
        return Optional.empty();
      }
      Row row = MAPPER.treeToValue(migrated(json), Row.class);
      boolean whole = row.split().isEmpty() || Files.size(folder.resolve(row.split())) > 0;
      return whole ? Optional.of(row) : Optional.empty();
    } catch (IOException damaged) {
      // A machine that lost power may have kept a file's name and not its content.
      return Optional.empty();
    }
  }

  /** 0.1.0 timed the method and the bound only together, so the time of each stays unknown. */
  private static ObjectNode migrated(ObjectNode json) {
    json.putIfAbsent("method_seconds", json.nullNode());
    json.putIfAbsent("bound_seconds", json.nullNode());
    json.putIfAbsent("cost_hash", json.textNode(""));
    return json;
  }

  static void write(Folder folder, Trial trial, Row row) {
    folder.write(trial.runPath(), out -> MAPPER.writeValue(out, row));
  }
}
