package dev.settle.planning.formats;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.settle.planning.Problem;
import java.io.UncheckedIOException;

/** A costed problem in the JSON format of docs/planning-problems.md, ready to be written. */
public final class ProblemFile {
  static final String FORMAT = "settle-problem";
  static final int VERSION = 1;

  /** The fast writer gives the shortest digits that read back exactly, and the same on any JDK. */
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
          .build();

  private final ObjectNode json = MAPPER.createObjectNode();

  private ProblemFile(Problem problem) {
    json.put("format", FORMAT).put("version", VERSION).put("name", problem.name());
    json.put("objective", problem.objective().toString());
    json.setAll(ProblemJson.of(problem));
  }

  /** Returns the file of a problem under its own objective alone. */
  public static ProblemFile of(Problem problem) {
    return new ProblemFile(problem);
  }

  /** Returns the file as one line, with no line end. */
  public String toLine() {
    try {
      return MAPPER.writeValueAsString(json);
    } catch (JsonProcessingException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
