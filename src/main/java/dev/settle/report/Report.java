package dev.settle.report;

import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.Solver;
import dev.settle.facts.Survey;
import dev.settle.jit.AutoClustering;
import dev.settle.jit.JitOptions;
import dev.settle.placer.PlacedCalls;
import dev.settle.placer.Placement;
import dev.settle.placer.check.Check;
import dev.settle.report.calls.BodyBoxes;
import dev.settle.report.calls.ClusterColumn;
import dev.settle.report.calls.PlacementJson;
import dev.settle.report.calls.PlacementSketch;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.drawing.DrawingJson;
import dev.settle.report.drawing.Outline;
import dev.settle.report.program.AnswerTables;
import dev.settle.report.sharding.ShardingPage;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.tensorflow.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** A picture of a graph and its devices, which is written as one HTML file that works offline. */
public final class Report {
  /** More would only swell the page: its table of traffic has every copy between devices. */
  private static final int MOST_NOTES = 1000;

  private final Drawing drawing;
  private final Outline outline;

  private Report(Drawing drawing) {
    this.drawing = drawing;
    this.outline = new Outline(drawing);
  }

  /**
   * Draws a program as it is written, with the facts of some analyses and the reasons for them.
   * Each analysis is a way to colour the page. The fact of a dense one is that just before each op.
   *
   * @param analyses if there are none, {@code location} and {@code demand} or, if the program names
   *     no device, {@code ranges} and {@code liveness}
   * @throws IllegalArgumentException if two analyses have one name
   */
  public static Report of(Program program, OpAnalysis<?>... analyses) {
    return of(Survey.of(program, new Solver(), analyses));
  }

  /** Draws a survey, which may have a solver of its own and any analysis of {@code analyze}. */
  public static Report of(Survey survey) {
    return new Report(AnswerTables.draw(survey));
  }

  /**
   * Draws a checked model: each node's device and the reason for it, what crosses between devices,
   * all errors and warnings, and the notes on the largest copies. If it can be placed, the page can
   * also be coloured by the clusters that XLA makes with its default options.
   */
  public static Report of(Check check) {
    return new Report(draw(check, JitOptions.DEFAULT, false));
  }

  /** Draws as {@link #of(Check)} does, and starts with the colours of XLA's clusters. */
  public static Report of(Check check, JitOptions options) {
    return new Report(draw(check, options, true));
  }

  /**
   * Draws a sharded program: each value's sharding and the reason for it, the collectives, the
   * memory on each device and what {@code check} finds.
   */
  public static Report of(ShardingPrediction prediction) {
    return new Report(ShardingPage.of(prediction));
  }

  private static Drawing draw(Check check, JitOptions options, boolean opensOnClusters) {
    Placement placement = check.placement();
    BodyBoxes boxes = new BodyBoxes(PlacedCalls.of(placement));
    PlacementSketch sketch = new PlacementSketch(placement, boxes, check.copies());
    sketch.explain(check.diagnostics(MOST_NOTES));
    Optional<ClusterColumn> clusters =
        ClusterColumn.of(boxes, AutoClustering.predict(placement, options));
    PlacementJson json = new PlacementJson(check, boxes, clusters, opensOnClusters);
    Drawing drawing = sketch.drawing();
    drawing.omittedNotes = Math.max(0, check.copies().size() - MOST_NOTES);
    drawing.appendices.add(json);
    return drawing;
  }

  /** Writes the page under the given title. The same report always gives the same bytes. */
  public void write(String title, OutputStream out) throws IOException {
    Page.write(data -> DrawingJson.write(title, drawing, outline, data), out);
  }
}
