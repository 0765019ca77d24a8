package dev.settle.graph.mlir;

import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.print.FilePrinter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prints a graph as MLIR text that {@link MlirReader} reads back.
 *
 * <p>An op is printed in custom form if the reader has one that can say all of it, and otherwise in
 * generic form, so a graph that is not well formed prints too. Values keep their names where MLIR
 * allows. A large graph is printed on two threads, which gives the same text.
 */
public final class MlirPrinter {
  /** A departure from the usual text. */
  public enum Option {
    /** Prints every op in generic form. */
    GENERIC,
    /** Prints the location of every op and argument. */
    LOCATIONS,
    /** Prints, of all the locations, only the names of ops: {@code loc("dense/MatMul")}. */
    NAMES
  }

  private MlirPrinter() {}

  /**
   * Returns the text of {@code graph}, which ends with a line feed.
   *
   * @throws InputException if its regions are nested deeper than {@link MlirReader#DEEPEST}
   */
  public static String print(OpGraph graph, Option... options) {
    StringBuilder text = new StringBuilder();
    print(graph, text, options);
    return text.toString();
  }

  /**
   * Writes the text of {@code graph} to {@code out}, a piece at a time. The pieces come from
   * another thread while the caller waits, so the caller must not hold a lock that {@code out}
   * needs.
   *
   * @throws InputException as {@link #print(OpGraph, Option...)} does, before it writes anything
   * @throws UncheckedIOException if {@code out} throws an {@link IOException}
   */
  public static void print(OpGraph graph, Appendable out, Option... options) {
    List<Option> chosen = List.of(options);
    boolean generic = chosen.contains(Option.GENERIC);
    boolean located = chosen.contains(Option.LOCATIONS);
    boolean named = !located && chosen.contains(Option.NAMES);
    DeepStack.run(() -> new FilePrinter(graph, out, generic, located, named).printFile());
  }

  /**
   * Writes graphs as the parts of one file, which {@link MlirReader#split} divides again. A null
   * leaves its part empty, so that the others keep their places.
   */
  public static void printParts(List<@Nullable OpGraph> parts, Appendable out, Option... options) {
    String separator = "";
    for (OpGraph graph : parts) {
      try {
        out.append(separator);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
      if (graph != null) {
        print(graph, out, options);
      }
      separator = MlirPart.SEPARATOR + "\n";
    }
  }
}
