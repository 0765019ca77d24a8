package dev.settle.planning.run;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.settle.graph.InputException;
import dev.settle.planning.Objective;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.PlacementReader;
import dev.settle.planning.formats.Split;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Score.Span;
import dev.settle.planning.score.Score.Usage;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.score.Violation;
import dev.settle.planning.score.Violation.Rule;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Answers each line that holds a placement, in a form of {@link PlacementReader}, with one line of
 * JSON. Reading numbers is what costs a caller most, so by default an answer has a few for each
 * device and none for each task.
 */
public final class ScoreStream {
  private static final int VERSION = 1;

  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .rootValueSeparator("")
          .build();

  /**
   * How long to poll for the next line before sleeping. On one core that would stall the caller.
   */
  private static final long POLLING_NANOS =
      Runtime.getRuntime().availableProcessors() > 1 ? 300_000 : 0;

  private final Problem problem;
  private final PlacementReader reader;
  private final Scorer scorer;
  private final boolean withTaskTimes;

  /** How many lines were answered, and how many of those held no placement. */
  public record Totals(long answers, long errors) {}

  /** Makes a stream whose answers say when each task finishes if {@code withTaskTimes}. */
  public ScoreStream(Workload workload, boolean withTaskTimes) {
    problem = workload.problem();
    reader = new PlacementReader(problem, workload.namesOutside());
    scorer = new Scorer(problem);
    this.withTaskTimes = withTaskTimes;
  }

  /**
   * Answers until the input ends or the output fails. Each answer is flushed before the next line
   * is awaited. A blank line gets no answer, and one that holds no placement gets an error.
   *
   * @throws IOException if the input cannot be read
   */
  public Totals run(BufferedReader in, PrintWriter out) throws IOException {
    long number = 0;
    long answers = 0;
    long errors = 0;
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      String line;
      while (!out.checkError() && (line = nextLine(in)) != null) {
        number++;
        String text = line.startsWith("\uFEFF") ? line.substring(1) : line;
        if (!text.isBlank()) {
          answers++;
          errors += answer("line " + number, text, json) ? 0 : 1;
        }
      }
    }
    return new Totals(answers, errors);
  }

  /** Polls for a moment first, since waking a sleeping core costs more than a small score. */
  private static @Nullable String nextLine(BufferedReader in) throws IOException {
    long start = System.nanoTime();
    while (System.nanoTime() - start < POLLING_NANOS && !in.ready()) {
      Thread.onSpinWait();
    }
    return in.readLine();
  }

  /** Returns whether the line held a placement. */
  private boolean answer(String source, String line, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeNumberField("version", VERSION);
    boolean isPlacement = true;
    try {
      writeScore(score(reader.read(source, line)), json);
    } catch (InputException bad) {
      isPlacement = false;
      // Bytes that are not UTF-8 were replaced on the way in, and UTF-16 is full of zeros.
      boolean isText = line.indexOf('\uFFFD') < 0 && line.indexOf('\0') < 0;
      json.writeStringField("error", isText ? bad.getMessage() : source + ": is not UTF-8 text");
    }
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
    return isPlacement;
  }

  private Score score(Split split) {
    return split.faults().isEmpty() ? scorer.score(split.plan().orElseThrow()) : split.score();
  }

  private void writeScore(Score score, JsonGenerator json) throws IOException {
    json.writeFieldName("value");
    if (score.value().isPresent()) {
      json.writeNumber(score.value().getAsDouble());
    } else {
      json.writeNull();
    }
    json.writeBooleanField("feasible", score.feasible());
    writeViolations(score.violations(), json);
    writeUsage("loads", score.usage(), Usage::load, json);
    writeUsage("memory", score.usage(), Usage::memory, json);
    if (problem.objective() == Objective.MAKESPAN || problem.objective() == Objective.LATENCY) {
      double[] finishes = new double[score.usage().size()];
      for (Span span : score.spans()) {
        finishes[span.device()] = Math.max(finishes[span.device()], span.finish());
      }
      writeTimes("finish", finishes, score, json);
    }
    if (withTaskTimes) {
      double[] finishes = new double[problem.taskCount()];
      score.spans().forEach(span -> finishes[span.task()] = span.finish());
      writeTimes("taskFinish", finishes, score, json);
    }
  }

  /** A random placement breaks a rule hundreds of times, so each rule has a count and one case. */
  private static void writeViolations(List<Violation> violations, JsonGenerator json)
      throws IOException {
    Map<Rule, Breaches> byRule = new EnumMap<>(Rule.class);
    for (Violation violation : violations) {
      Breaches breaches = byRule.get(violation.rule());
      if (breaches == null) {
        breaches = new Breaches(violation);
        byRule.put(violation.rule(), breaches);
      }
      breaches.count++;
    }
    json.writeArrayFieldStart("violations");
    for (Breaches breaches : byRule.values()) {
      json.writeStartObject();
      json.writeStringField("code", breaches.first.rule().code());
      json.writeNumberField("count", breaches.count);
      json.writeStringField("message", breaches.first.message());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static final class Breaches {
    final Violation first;
    int count;

    Breaches(Violation first) {
      this.first = first;
    }
  }

  private static void writeUsage(
      String key, List<Usage> devices, ToDoubleFunction<Usage> figure, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart(key);
    for (Usage device : devices) {
      json.writeNumber(figure.applyAsDouble(device));
    }
    json.writeEndArray();
  }

  /** A placement with no value has no schedule either. */
  private static void writeTimes(String key, double[] times, Score score, JsonGenerator json)
      throws IOException {
    json.writeFieldName(key);
    if (score.value().isPresent()) {
      json.writeArray(times, 0, times.length);
    } else {
      json.writeNull();
    }
  }
}
