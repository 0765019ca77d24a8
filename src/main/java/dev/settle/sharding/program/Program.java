package dev.settle.sharding.program;

import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.sharding.Annotations;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A program that is prepared for propagation: constants are split, each call has its own copy of
 * the callee, and edges stand for the flow of loops, branches and calls. Values are numbered from
 * 0. A loop's result and the arguments of its regions are one value. It is immutable, and the
 * user's graph is not edited.
 */
public final class Program {
  /** The most ops and values, together, that a prepared program may have. */
  public static final int LARGEST = 4_000_000;

  /** How deeply calls and regions may nest. */
  public static final int DEEPEST = 200;

  /**
   * How to prepare a program.
   *
   * @param rewritesBroadcasts whether to make XLA's two rewrites of broadcasts first
   * @param annotations shardings that replace or add annotations, by {@link Row#key}
   */
  public record Options(boolean rewritesBroadcasts, Map<Row.Key, Sharding> annotations) {
    /** The program as XLA compiles it. */
    public static final Options AS_COMPILED = new Options(true, Map.of());

    /** The program as Shardy alone sees it. */
    public static final Options SHARDY_ONLY = new Options(false, Map.of());
  }

  private static final IntList NO_GROUP = new IntArrayList(0).asUnmodifiable();

  private final Func entry;
  private final Options options;
  private final List<Mesh> meshes;
  private final OpInstance[] ops;
  private final ValueTable values;
  private final @Nullable Sharding[] annotations;
  private final int[] annotationSources;
  private final boolean hasConstraintChain;

  Program(
      Func entry, Options options, List<Mesh> meshes, Draft draft, Map<Integer, IntList> groups) {
    this.entry = entry;
    this.options = options;
    this.meshes = meshes;
    this.hasConstraintChain = draft.hasConstraintChain;
    List<DraftOp> drafts = draft.numberOps();
    ops = new OpInstance[drafts.size()];
    for (DraftOp op : drafts) {
      ops[op.id] = new OpInstance(op, op.scope.flow == null ? null : ops[op.scope.flow.id]);
    }
    values = new ValueTable(draft, drafts, groups);
    annotations = new Sharding[draft.values.size()];
    annotationSources = new int[annotations.length];
    for (DraftValue value : draft.values) {
      annotations[value.number] = value.annotation;
      annotationSources[value.number] = value.annotationSource.number;
    }
  }

  private Program(Program other) {
    entry = other.entry;
    options = other.options;
    meshes = other.meshes;
    hasConstraintChain = other.hasConstraintChain;
    ops = other.ops.clone();
    values = other.values;
    annotations = other.annotations.clone();
    annotationSources = other.annotationSources.clone();
  }

  /**
   * Prepares the entry function of a graph: {@code @main}, or else the only public function.
   *
   * @throws InputException if there is none, or the program is recursive or past a limit
   * @throws IllegalArgumentException if an annotation of the options fits no value
   */
  public static Program of(OpGraph graph, Options options) {
    return of(graph, Annotations.of(graph), options);
  }

  /** Prepares a graph whose annotations have been read already. */
  public static Program of(OpGraph graph, Annotations annotations, Options options) {
    return Preparation.prepare(graph, annotations, options, null);
  }

  /**
   * Returns the program with other annotations on some values, and on the members of their groups.
   * It is not prepared again, so a closed annotation is not copied to a constraint's input.
   */
  public Program withAnnotations(Map<Integer, Sharding> replacements) {
    Program copy = new Program(this);
    replacements.forEach(
        (value, sharding) -> {
          checkRank(type(value), sharding);
          copy.annotate(value, sharding, value);
          group(value).forEach(member -> copy.annotate(member, sharding, value));
        });
    return copy;
  }

  /** Returns the program with another rule for one instance. Its values keep their numbers. */
  public Program withRule(OpInstance op, ShardingRule rule) {
    Program copy = new Program(this);
    copy.ops[op.id()] = new OpInstance(op, rule);
    return copy;
  }

  /**
   * Returns whether preparation itself depends on the order of ops. After a chain of constraints on
   * a value, its later users read the chain's end.
   */
  public boolean hasConstraintChain() {
    return hasConstraintChain;
  }

  /**
   * Returns the program as it is prepared if its ops are written in another order. Ops and values
   * keep their numbers, so only the users of {@linkplain #hasConstraintChain chains} differ.
   *
   * @param rank for each instance, by id, its place in that order
   */
  public Program inOrder(int[] rank) {
    if (!hasConstraintChain) {
      return this;
    }
    ObjectIntHashMap<Op> places = new ObjectIntHashMap<>();
    for (OpInstance op : ops) {
      places.getIfAbsentPut(op.op(), rank[op.id()]);
    }
    Program other = Preparation.prepare(graph(), Annotations.of(graph()), options, places::get);
    if (other.ops.length != ops.length || other.valueCount() != valueCount()) {
      return this;
    }
    System.arraycopy(annotations, 0, other.annotations, 0, annotations.length);
    System.arraycopy(annotationSources, 0, other.annotationSources, 0, annotations.length);
    return other;
  }

  private void annotate(int value, Sharding sharding, int source) {
    annotations[value] = sharding;
    annotationSources[value] = source;
  }

  static void checkRank(Type type, Sharding sharding) {
    if (sharding.rank() != Draft.rank(type)) {
      throw new IllegalArgumentException(sharding + " does not fit " + type);
    }
  }

  /** Returns the user's graph. */
  public OpGraph graph() {
    return entry.op().graph();
  }

  /** Returns the entry function. */
  public Func entry() {
    return entry;
  }

  /** Returns the meshes, of which no two are equal. */
  public List<Mesh> meshes() {
    return meshes;
  }

  /** Returns all instances in text order, with a callee's after its call. */
  public List<OpInstance> ops() {
    return Collections.unmodifiableList(Arrays.asList(ops));
  }

  /** Returns the number of values. */
  public int valueCount() {
    return annotations.length;
  }

  /** Returns a value's type. */
  public Type type(int value) {
    return values.types[value];
  }

  /** Returns the sizes of a value's dimensions, of which a token has none. */
  public LongList shape(int value) {
    return Draft.shape(type(value));
  }

  /** Returns the instance that defines a value, or nothing for an argument of the entry. */
  public Optional<OpInstance> definer(int value) {
    int id = values.uses.definer(value);
    return id < 0 ? Optional.empty() : Optional.of(ops[id]);
  }

  /** Returns the instances that read a value, once for each use, in text order. */
  public List<OpInstance> users(int value) {
    List<OpInstance> users = new ArrayList<>();
    for (int id : values.readers(value)) {
      users.add(ops[id]);
    }
    return users;
  }

  /** Returns the uses of all values, in the order that Shardy visits them. */
  public Uses uses() {
    return values.uses;
  }

  /** Returns the sharding that a value starts with, if it has one. */
  public Optional<Sharding> annotation(int value) {
    return Optional.ofNullable(annotations[value]);
  }

  /** Returns the value that an annotation was copied from, or the value itself. */
  public int annotationSource(int value) {
    return annotationSources[value];
  }

  /** Returns whether a value is a copy of a constant expression or of a scalar's broadcast. */
  public boolean isConstantCopy(int value) {
    return values.constantCopies[value];
  }

  /** Returns the members of a value's sharding group, or none. */
  public IntList group(int value) {
    IntList members = values.groups.isEmpty() ? null : values.groups.get(value);
    return members == null ? NO_GROUP : members;
  }

  /** Returns the values of the entry function's arguments. */
  public IntList arguments() {
    return values.arguments;
  }

  /** Returns the values that stand for the entry function's results. */
  public IntList results() {
    return values.results;
  }

  /** Returns the rows: each function's values, then its callees', and last the entry's results. */
  public List<Row> rows() {
    return values.rows.rows();
  }

  /** Returns the row that names a value best. A value that preparation adds has its op's row. */
  public Row row(int value) {
    return values.rows.of(value);
  }
}
