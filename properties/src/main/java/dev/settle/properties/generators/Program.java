package dev.settle.properties.generators;

import dev.settle.graph.Builder;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** An op graph that can be built any number of times. It prints as MLIR text. */
public final class Program {
  /** A change to a graph that leaves it valid. */
  @FunctionalInterface
  public interface Edit {
    /** Makes the change, and returns it in words. */
    String apply();
  }

  /** A graph, and edits to apply to it once each, in order. */
  public record History(OpGraph graph, List<Edit> edits) {}

  private final Supplier<History> maker;
  private final String heading;
  private final long seed;

  Program(Programs vocabulary, Recipe recipe) {
    this.maker = () -> play(vocabulary, Tape.playing(recipe), 0);
    this.heading = "";
    this.seed = 0;
  }

  /** Makes a program that comes from a place in a file. */
  Program(Supplier<History> maker, String origin, long seed) {
    this.seed = seed;
    this.maker = maker;
    this.heading = "// " + origin + "\n";
  }

  /** Returns a source of inputs for runs. A file gets other inputs each time that it is tried. */
  public Random inputs() {
    return new Random(seed);
  }

  /** Returns a new copy of the graph. */
  public OpGraph build() {
    return history().graph();
  }

  /** Returns a new copy of the graph, with the edits of {@link Programs#withEdits}. */
  public History history() {
    return maker.get();
  }

  static History play(Programs vocabulary, Tape tape, int edits) {
    Draft draft = new Draft(vocabulary);
    Builder module = Builder.atEnd(draft.graph.body());
    new Scope(draft, tape, module, List::of).fill(1, 1, Functions::main);
    nameValues(draft.graph);
    List<Edit> changes = new ArrayList<>();
    for (Tape edit : tape.block(edits, edits)) {
      changes.add(() -> new Editor(draft, edit).edit());
    }
    return new History(draft.graph, changes);
  }

  /** Gives each value a name of its own, by which a message can point into the printed text. */
  static void nameValues(OpGraph graph) {
    for (Value value : graph.values()) {
      if (value instanceof Value.Argument) {
        value.setName("%arg" + value.id());
      } else {
        String suffix = value.owner().resultCount() > 1 ? "#" + value.index() : "";
        value.setName("%" + value.owner().result(0).id() + suffix);
      }
    }
  }

  @Override
  public String toString() {
    return heading + MlirPrinter.print(build());
  }
}
