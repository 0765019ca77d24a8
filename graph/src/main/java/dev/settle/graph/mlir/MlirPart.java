package dev.settle.graph.mlir;

import dev.settle.graph.Dialects;
import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.parse.FileParser;
import dev.settle.graph.mlir.parse.Source;

/**
 * One module of a file that {@link MlirReader#split} has divided. Each part has its own aliases,
 * symbols and values, so one that is bad does not keep the others from being read.
 */
public final class MlirPart {
  /** What starts a line between two parts. */
  public static final String SEPARATOR = Source.SEPARATOR;

  private final Source source;

  MlirPart(Source source) {
    this.source = source;
  }

  /** Returns the number of the line in the whole file on which this part starts. */
  public int firstLine() {
    return source.firstLine();
  }

  /**
   * Reads this part. Positions are those of the whole file, and a part with no op is an empty
   * module.
   *
   * @throws InputException if it is malformed
   */
  public OpGraph read() {
    return read(Dialects.installed());
  }

  /** Reads this part, as {@link #read()} does, into a graph that knows {@code dialects}. */
  public OpGraph read(Dialects dialects) {
    FileParser parser = new FileParser(source, dialects);
    DeepStack.run(parser::readFile);
    return parser.graph();
  }
}
