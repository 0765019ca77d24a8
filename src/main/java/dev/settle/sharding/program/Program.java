package dev.settle.sharding.program;

import dev.settle.graph.Func;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.IntList;

/**
 * A program that is prepared for propagation: constants are split, each call has its own copy of
 * the callee, and edges stand for the flow of loops, branches and calls. Values are numbered from
 * 0. A loop's result and the arguments of its regions are one value. The user's graph is not
 * edited.
 */
public interface Program {
  /**
   * How to prepare a program.
   *
   * @param rewritesBroadcasts whether to make XLA's two rewrites of broadcasts first
   * @param axisSizes other sizes for axes of the meshes
   * @param annotations shardings that replace or add annotations, by {@link Row#key}
   */
  record Options(
      boolean rewritesBroadcasts,
      Map<String, Integer> axisSizes,
      Map<Row.Key, Sharding> annotations) {
    /** The program as XLA compiles it. */
    public static final Options AS_COMPILED = new Options(true, Map.of(), Map.of());

    /** The program as Shardy alone sees it. */
    public static final Options SHARDY_ONLY = new Options(false, Map.of(), Map.of());
  }

  /** Prepares the entry function of a graph. */
  static Program of(OpGraph graph, Options options) {
    throw new UnsupportedOperationException();
  }

  /** Returns the user's graph. */
  OpGraph graph();

  /** Returns the options that it was prepared with. */
  Options options();

  /** Returns the entry function. */
  Func entry();

  /** Returns the meshes, of which no two are equal. */
  List<Mesh> meshes();

  /** Returns all instances in text order, with a callee's after its call. */
  List<OpInstance> ops();

  /** Returns the number of values. */
  int valueCount();

  /** Returns a value's type. */
  Type type(int value);

  /** Returns the instance that defines a value, or nothing for an argument of the entry. */
  Optional<OpInstance> definer(int value);

  /** Returns the instances that read a value, once for each use. */
  List<OpInstance> users(int value);

  /** Returns the sharding that a value starts with, if it has one. */
  Optional<Sharding> annotation(int value);

  /** Returns the value that an annotation was copied from, or the value itself. */
  int annotationSource(int value);

  /** Returns whether a value is a copy of a constant expression or of a scalar's broadcast. */
  boolean isConstantCopy(int value);

  /** Returns the members of a value's sharding group, or none. */
  IntList group(int value);

  /** Returns the values of the entry function's arguments. */
  IntList arguments();

  /** Returns the values that stand for the entry function's results. */
  IntList results();

  /** Returns the rows: each function's values, then its callees', and last the entry's results. */
  List<Row> rows();

  /** Returns the row that names a value best. A value that preparation adds has its op's row. */
  Row row(int value);
}
