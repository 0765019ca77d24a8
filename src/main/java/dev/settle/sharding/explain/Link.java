package dev.settle.sharding.explain;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.source.Source;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one dimension of a value got one axis. Its parents lead back to an annotation. Chains share
 * their links, which are compared by identity.
 */
public final class Link {
  /** The way in which the axis arrived. */
  public enum Kind {
    /** The value's own annotation has it. Only this kind and the next have no parent. */
    ANNOTATION,
    /** The in or out sharding of the manual computation {@link Link#op} has it. */
    MANUAL,
    /** The parent's annotation was copied to the value before propagation began. */
    COPY,
    /** The parent is in the same sharding group. */
    GROUP,
    /** From an operand of {@link Link#op} to a result. */
    FORWARD,
    /** From a result of {@link Link#op} to an operand. */
    BACKWARD,
    /** From one operand of {@link Link#op} to another, or from one result to another. */
    SIDEWAYS
  }

  private final Program program;
  private final Kind kind;
  private final int value;
  private final int dimension;
  private final Axis axis;
  private final @Nullable OpInstance op;
  private final @Nullable Link parent;
  private final Link origin;

  Link(
      Program program,
      Kind kind,
      Dimension target,
      Axis axis,
      @Nullable OpInstance op,
      @Nullable Link parent) {
    this.program = program;
    this.kind = kind;
    this.value = target.value();
    this.dimension = target.index();
    this.axis = axis;
    this.op = op;
    this.parent = parent;
    this.origin = parent == null ? this : parent.origin;
  }

  /** Returns how the axis arrived. */
  public Kind kind() {
    return kind;
  }

  /** Returns the numbered value that got the axis. */
  public int value() {
    return value;
  }

  /** Returns the row that names the value. */
  public Row row() {
    return program.row(value);
  }

  /** Returns the dimension that got it. */
  public int dimension() {
    return dimension;
  }

  /** Returns the axis as it arrived. A reshape may have cut it out of its parent's. */
  public Axis axis() {
    return axis;
  }

  /** Returns the op that passed it on, or nothing for an annotation, a copy or a group. */
  public Optional<OpInstance> op() {
    return Optional.ofNullable(op);
  }

  /** Returns where it was one step earlier, or nothing at the annotation. */
  public Optional<Link> parent() {
    return Optional.ofNullable(parent);
  }

  /** Returns the first link of its chain: the annotation. */
  public Link origin() {
    return origin;
  }

  /** Returns the links from the annotation to this one. */
  public List<Link> chain() {
    Deque<Link> chain = new ArrayDeque<>();
    for (Link link = this; link != null; link = link.parent) {
      chain.push(link);
    }
    return List.copyOf(chain);
  }

  /** Returns where its op is in the user's code, or else its value. */
  public Source source() {
    return op == null || op.kind() == OpInstance.Kind.RESULT
        ? ValueNames.source(program.row(value))
        : ValueNames.source(op);
  }

  /** Returns the value's name, as {@link ValueNames#described} gives it. */
  public String valueName() {
    return ValueNames.described(program, value);
  }

  /** Returns a phrase such as {@code forward through stablehlo.add}, which names no value. */
  public String sentence() {
    return switch (kind) {
      case ANNOTATION -> annotated();
      case MANUAL -> "a manual axis of " + opName();
      case COPY -> "copied from that annotation";
      case GROUP -> "in the same sharding group";
      case FORWARD -> isReturn() ? "returned" : "forward through " + opName();
      case BACKWARD -> isReturn() ? "back from the result" : "backward through " + opName();
      case SIDEWAYS ->
          "from another " + (isResultOfOp() ? "result" : "operand") + " of " + opName();
    };
  }

  private String annotated() {
    String by =
        program
            .definer(value)
            .filter(d -> d.kind() != OpInstance.Kind.RESULT)
            .map(d -> " at " + ValueNames.of(d))
            .orElse("");
    return "annotated " + program.annotation(value).orElseThrow() + by;
  }

  private boolean isResultOfOp() {
    return program.definer(value).equals(op());
  }

  private boolean isReturn() {
    return op().orElseThrow().kind() == OpInstance.Kind.RESULT;
  }

  private String opName() {
    OpInstance at = op().orElseThrow();
    String name = ValueNames.of(at);
    return at.kind() == OpInstance.Kind.RESHAPE ? "the reshape that XLA makes of " + name : name;
  }

  @Override
  public String toString() {
    return axis + " in dimension " + dimension + " of " + valueName() + ": " + sentence();
  }
}
