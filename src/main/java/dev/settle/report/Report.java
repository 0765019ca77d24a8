package dev.settle.report;

import dev.settle.jit.AutoClustering;
import dev.settle.jit.JitOptions;
import dev.settle.placer.Placement;
import dev.settle.placer.check.Check;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.tensorflow.Program;
import java.io.IOException;
import java.io.OutputStream;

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

  /** Draws a program as it is written, with the {@code location} and {@code demand} of each op. */
  public static Report of(Program program) {
    return new Report(ProgramSketch.of(program));
  }

  /**
   * Draws a checked model: each node's device and the reason for it, what crosses between devices,
   * all errors and warnings, and the notes on the largest copies. If it can be placed, the page can
   * also be coloured by the clusters that XLA makes with its default options.
   *
   * @throws dev.settle.graph.InputException if the bodies of all calls have too many nodes
   */
  public static Report of(Check check) {
    return new Report(draw(check, JitOptions.DEFAULT));
  }

  /** Draws as {@link #of(Check)} does, and starts with the colours of XLA's clusters. */
  public static Report of(Check check, JitOptions options) {
    Drawing drawing = draw(check, options);
    drawing.opensOnClusters = true;
    return new Report(drawing);
  }

  /**
   * Draws a sharded program: each value's sharding and the reason for it, the collectives, the
   * memory on each device and what {@code check} finds.
   */
  public static Report of(ShardingPrediction prediction) {
    return new Report(ShardingPage.of(prediction));
  }

  private static Drawing draw(Check check, JitOptions options) {
    Placement placement = check.placement();
    PlacementSketch sketch = new PlacementSketch(placement, placement.bodies());
    sketch.explain(check.diagnostics(MOST_NOTES));
    sketch.drawing().omittedNotes = Math.max(0, check.copies().size() - MOST_NOTES);
    if (!placement.hasErrors()) {
      sketch.addClusters(AutoClustering.predict(placement, options).bodies());
    }
    return sketch.drawing();
  }

  /** Writes the page under the given title. The same report always gives the same bytes. */
  public void write(String title, OutputStream out) throws IOException {
    Page.write(data -> DrawingJson.write(title, drawing, outline, data), out);
  }
}
