package dev.settle.graph.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.TensorFact;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;

/**
 * A rule that only says which dimensions of operands and results are equal, in the notation of
 * {@code einsum}. A matrix product is {@code ij,jk->ik}, and adding a bias is {@code ...c,c->...c}.
 *
 * <p>There is a term for each operand and each result, and any beyond those are unconstrained. In a
 * term, a letter names a size, a digit is that size, and {@code ...} is any number of dimensions,
 * which are the same wherever it stands. An empty term is a scalar, and {@code *} is any shape.
 */
public final class Equalities implements ShapeRule {
  private static final String ELLIPSIS = "...";
  private static final String ANY_SHAPE = "*";
  private static final String ARROW = "->";
  private static final Pattern EINSUM = Pattern.compile("[a-zA-Z.,]*->[a-zA-Z.]*");

  /** The labels that stand before the ellipsis and after it. With none, all are before. */
  private record Term(String before, boolean hasEllipsis, String after) {
    static Term parse(String text) {
      int at = text.indexOf(ELLIPSIS);
      return at < 0
          ? new Term(text, false, "")
          : new Term(text.substring(0, at), true, text.substring(at + ELLIPSIS.length()));
    }

    boolean isAnyShape() {
      return before.equals(ANY_SHAPE);
    }
  }

  private final List<Term> operands;
  private final List<Term> results;
  private final boolean broadcasts;

  /** Each letter and digit of the equation, once. */
  private final String labels;

  /** By label: a digit's value, or else unknown. */
  private final long[] initialSizes;

  private Equalities(String equation, boolean broadcasts) {
    int arrow = equation.indexOf(ARROW);
    if (arrow < 0) {
      throw new IllegalArgumentException("'" + equation + "' has no " + ARROW);
    }
    this.operands = arrow == 0 ? List.of() : terms(equation.substring(0, arrow));
    this.results = terms(equation.substring(arrow + ARROW.length()));
    this.broadcasts = broadcasts;
    int[] distinct =
        equation
            .replace(ELLIPSIS, "")
            .chars()
            .filter(c -> "->,*".indexOf(c) < 0)
            .distinct()
            .toArray();
    this.labels = new String(distinct, 0, distinct.length);
    this.initialSizes = new long[distinct.length];
    Arrays.setAll(
        initialSizes,
        i -> Character.isDigit(distinct[i]) ? Character.digit(distinct[i], 10) : UNKNOWN);
  }

  /**
   * Returns the rule that an equation states. One that starts with its arrow constrains no operand.
   *
   * @throws IllegalArgumentException if it has no arrow
   */
  public static Equalities of(String equation) {
    return new Equalities(equation, false);
  }

  /** Is {@link #of} for an op that broadcasts the dimensions of its operands' ellipses. */
  public static Equalities broadcasting(String equation) {
    return new Equalities(equation, true);
  }

  /** Returns the rule of an {@code einsum}, which says nothing if the text is no equation. */
  public static ShapeRule einsum(String equation) {
    return EINSUM.matcher(equation).matches() ? broadcasting(equation) : op -> TensorFact.ANY;
  }

  private static List<Term> terms(String side) {
    return Arrays.stream(side.split(",", -1)).map(Term::parse).toList();
  }

  @Override
  public TensorFact infer(ShapeQuery op) {
    if (op.output() >= results.size() || results.get(op.output()).isAnyShape()) {
      return TensorFact.ANY;
    }
    Bindings bindings = new Bindings();
    for (int i = 0; i < operands.size(); i++) {
      if (!operands.get(i).isAnyShape()) {
        bindings.match(operands.get(i), op.shape(i));
      }
    }
    return TensorFact.of(bindings.shapeOf(results.get(op.output())));
  }

  @Override
  public ShapeRelation relation() {
    return this::state;
  }

  private void state(Dimensions op) {
    if (broadcasts && labels.isEmpty() && operands.size() == op.operandCount()) {
      Relations.broadcast(op);
      return;
    }
    Bindings bindings = new Bindings();
    forEachPort(op, (term, port) -> bindings.match(term, op.shape(port)));
    forEachPort(op, (term, port) -> bindings.constrain(term, op, port));
  }

  private void forEachPort(Dimensions op, ObjIntConsumer<Term> action) {
    for (int i = 0; i < operands.size(); i++) {
      if (!operands.get(i).isAnyShape()) {
        action.accept(operands.get(i), i);
      }
    }
    for (int i = 0; i < Math.min(results.size(), op.resultCount()); i++) {
      if (!results.get(i).isAnyShape()) {
        action.accept(results.get(i), Dimensions.result(i));
      }
    }
  }

  /** What the shapes that were matched so far say of each label, and of the ellipsis. */
  private final class Bindings {
    private final long[] sizes = initialSizes.clone();
    private PartialShape ellipsis = broadcasts ? PartialShape.SCALAR : PartialShape.UNRANKED;

    void match(Term term, PartialShape shape) {
      int before = term.before().length();
      int after = term.after().length();
      if (shape.hasRank()) {
        int spare = shape.rank() - before - after;
        ShapeMismatch.unless(term.hasEllipsis() ? spare >= 0 : spare == 0);
      }
      for (int i = 0; i < before; i++) {
        bind(term.before().charAt(i), shape.size(i));
      }
      for (int i = 0; i < after; i++) {
        bind(term.after().charAt(i), shape.size(i - after));
      }
      if (term.hasEllipsis()) {
        PartialShape middle =
            before + after == 0 ? shape : shape.first(shape.rank() - after).from(before);
        ellipsis = broadcasts ? ellipsis.broadcast(middle) : ellipsis.unify(middle);
      }
    }

    /** Dimensions that are broadcast may differ from port to port, so they are left open. */
    void constrain(Term term, Dimensions op, int port) {
      if (!broadcasts || !term.hasEllipsis()) {
        op.has(port, shapeOf(term));
      }
      for (int i = 0; i < term.before().length(); i++) {
        op.has(port, i, sizeOf(term.before().charAt(i)));
      }
      for (int i = 0; i < term.after().length(); i++) {
        op.has(port, i - term.after().length(), sizeOf(term.after().charAt(i)));
      }
    }

    private void bind(char label, long size) {
      if (size != UNKNOWN) {
        ShapeMismatch.unless(sizeOf(label) == UNKNOWN || sizeOf(label) == size);
        sizes[labels.indexOf(label)] = size;
      }
    }

    private long sizeOf(char label) {
      return sizes[labels.indexOf(label)];
    }

    PartialShape shapeOf(Term term) {
      if (!term.hasEllipsis()) {
        return shapeOf(term.before());
      }
      return term.before().isEmpty() && term.after().isEmpty()
          ? ellipsis
          : shapeOf(term.before()).concat(ellipsis).concat(shapeOf(term.after()));
    }

    private PartialShape shapeOf(String run) {
      long[] found = new long[run.length()];
      for (int i = 0; i < found.length; i++) {
        found[i] = sizeOf(run.charAt(i));
      }
      return PartialShape.of(found);
    }
  }
}
