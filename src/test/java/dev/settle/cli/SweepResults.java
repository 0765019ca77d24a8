package dev.settle.cli;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads the table that {@code sweep} writes. */
final class SweepResults {
  private SweepResults() {}

  /** Returns each row of an output folder's results, by the names of the columns. */
  static List<Map<String, String>> rows(Path out) throws IOException {
    try (MappingIterator<Map<String, String>> rows =
        new CsvMapper()
            .readerForMapOf(String.class)
            .with(CsvSchema.emptySchema().withHeader())
            .readValues(out.resolve("results.csv").toFile())) {
      return rows.readAll();
    }
  }
}
