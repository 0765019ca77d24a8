package dev.settle.graph.sharding;

import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The meshes of a graph, and the shardings that its text gives to values. Each sharding fits its
 * value's type, refers to one of {@link #meshes}, and has lost its axes of size 1. An instance is
 * for one thread, and holds until the graph is edited.
 */
public interface Annotations {
  /** The attribute in which an op, an argument or a function's result states its sharding. */
  String ATTRIBUTE = "sdy.sharding";

  /**
   * Reads and checks all of a graph's annotations.
   *
   * @throws InputException with the place and the cause, if one is malformed or does not fit
   */
  static Annotations of(OpGraph graph) {
    return graph
        .dialects()
        .owning(ATTRIBUTE)
        .filter(DialectSharding.class::isInstance)
        .flatMap(dialect -> ((DialectSharding) dialect).annotations(graph))
        .orElseThrow(() -> new IllegalArgumentException("no dialect reads " + ATTRIBUTE));
  }

  /** Returns the meshes. Equal ones are listed once, and one that is written inline has a name. */
  List<Mesh> meshes();

  /** Returns the annotation of a function's argument. */
  Optional<Sharding> argument(Func function, int index);

  /** Returns the annotation of a function's result. */
  Optional<Sharding> functionResult(Func function, int index);

  /** Returns the annotation of an op's result, such as a constraint's or an out-sharding. */
  Optional<Sharding> result(Op op, int index);

  /** Returns the in-sharding of an operand of a manual or named computation. */
  Optional<Sharding> operand(Op op, int index);

  /** Returns the axes that are manual in an op's body, which are none for most ops. */
  List<String> manualAxes(Op op);

  /**
   * Reads a sharding that a person has typed for a value of some type, in either notation.
   *
   * @throws IllegalArgumentException with the cause, if it is malformed or does not fit
   */
  Sharding parse(String text, Type type);

  /**
   * Returns a copy of the graph with other sizes for some axes, and with the shapes and groups of
   * devices in manual computations changed to suit. A graph with no mesh gets one of these axes.
   *
   * @throws IllegalArgumentException if no mesh has such an axis, or there are too many devices
   * @throws InputException if a manual computation was traced for sizes that it cannot leave
   */
  OpGraph withAxisSizes(Map<String, Integer> sizes);
}
