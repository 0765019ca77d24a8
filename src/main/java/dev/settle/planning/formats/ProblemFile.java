package dev.settle.planning.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.settle.graph.InputException;
import dev.settle.io.OutputFiles;
import dev.settle.planning.Objective;
import dev.settle.planning.Problem;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * A costed problem in the JSON format of docs/planning-problems.md, ready to be written. {@link
 * JsonGraph#read} reads it back, with every number exactly as it was.
 */
public final class ProblemFile {
  static final String FORMAT = "settle-problem";
  static final int VERSION = 1;

  /** The fast writer gives the shortest digits that read back exactly, and the same on any JDK. */
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private final ObjectNode json = MAPPER.createObjectNode();

  private ProblemFile(Problem problem) {
    json.put("format", FORMAT).put("version", VERSION).put("name", problem.name());
    json.put("objective", problem.objective().toString());
  }

  /** Returns the file of a problem under its own objective alone. */
  public static ProblemFile of(Problem problem) {
    ProblemFile file = new ProblemFile(problem);
    file.json.setAll(ProblemJson.of(problem));
    return file;
  }

  /**
   * Returns the file of a graph under every objective, as its sizes and edges may depend on that.
   * If the graph is no valid problem under some other objective, the file records why.
   *
   * @param objective the one that the top level of the file is for
   * @param workloads gives the graph's workload under an objective
   * @throws InputException if the graph is no valid problem under {@code objective}
   */
  public static ProblemFile of(Objective objective, Function<Objective, Workload> workloads) {
    Workload workload = workloads.apply(objective);
    ProblemFile file = new ProblemFile(workload.problem());
    Provenance.of(workload).writeTo(file.json);
    ObjectNode problem = ProblemJson.of(workload.problem());
    file.json.setAll(problem);
    ObjectNode others = file.json.putObject("otherObjectives");
    for (Objective other : Objective.values()) {
      if (other != objective) {
        others.set(other.toString(), changesUnder(other, problem, workloads));
      }
    }
    return file;
  }

  private static ObjectNode changesUnder(
      Objective other, ObjectNode base, Function<Objective, Workload> workloads) {
    try {
      return ProblemJson.difference(base, workloads.apply(other).problem());
    } catch (InputException invalid) {
      return MAPPER.createObjectNode().put("error", invalid.getMessage());
    }
  }

  /** Returns the number of tasks. */
  public int taskCount() {
    return json.get("tasks").size();
  }

  /** Returns the file as one line, with no line end. */
  public String toLine() {
    try {
      return MAPPER.writeValueAsString(json);
    } catch (JsonProcessingException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** Writes the file with a line for each device, task, tensor and edge, and leaves it open. */
  public void write(Writer out) {
    try {
      writeRows(out);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Writes likewise to a file, which is as private as the {@code originals} that it describes. */
  public void write(Path file, List<Path> originals) {
    OutputFiles.write(file, originals, out -> writeRows(new OutputStreamWriter(out, UTF_8)));
  }

  private void writeRows(Writer out) throws IOException {
    MAPPER.writer(new RowPrinter()).writeValue(out, json);
    out.append('\n').flush();
  }
}
