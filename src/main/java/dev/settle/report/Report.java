package dev.settle.report;

import dev.settle.tensorflow.Program;
import java.io.IOException;
import java.io.OutputStream;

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

  /** Writes the page under the given title. The same report always gives the same bytes. */
  public void write(String title, OutputStream out) throws IOException {
    Page.write(data -> DrawingJson.write(title, drawing, outline, data), out);
  }
}
