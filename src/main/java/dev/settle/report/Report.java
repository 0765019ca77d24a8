package dev.settle.report;

import dev.settle.placer.Diagnostic;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.tensorflow.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A picture of a graph and its devices, which is written as one HTML file that works offline. */
public final class Report {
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
   * Draws a placement, with the reason for each node's device and the findings given.
   *
   * @throws dev.settle.graph.InputException if the bodies of all calls have too many nodes
   */
  public static Report of(Placement placement, List<Diagnostic> findings) {
    Map<String, PlacedBody> bodies = new LinkedHashMap<>();
    placement.bodies().forEach(body -> bodies.put(body.path(), body));
    // Functions that the main graph does not lead to are only among these.
    placement.distinctBodies().forEach(body -> bodies.putIfAbsent(body.path(), body));
    PlacementSketch sketch = new PlacementSketch(placement, List.copyOf(bodies.values()));
    sketch.explain(findings);
    return new Report(sketch.drawing());
  }

  /** Writes the page under the given title. The same report always gives the same bytes. */
  public void write(String title, OutputStream out) throws IOException {
    Page.write(data -> DrawingJson.write(title, drawing, outline, data), out);
  }
}
