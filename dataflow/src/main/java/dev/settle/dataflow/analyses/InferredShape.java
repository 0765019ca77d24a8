package dev.settle.dataflow.analyses;

import dev.settle.lattice.Lattice;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.TensorFact;

/**
 * What {@link Shapes} has learned of a value. Bottom is to know nothing, and the join of two facts
 * knows what either does.
 *
 * @param forward what follows from the way in which the value is computed
 * @param twoWay what follows from its uses too. It is none wherever a contradiction has spread.
 */
public record InferredShape(TensorFact forward, TensorFact twoWay) {
  /** Knows nothing. */
  public static final InferredShape UNKNOWN = new InferredShape(TensorFact.ANY, TensorFact.ANY);

  /** The lattice of these facts. */
  public static final Lattice<InferredShape> LATTICE = new Knowledge();

  private static final class Knowledge implements Lattice<InferredShape> {
    @Override
    public InferredShape bottom() {
      return UNKNOWN;
    }

    @Override
    public InferredShape top() {
      return new InferredShape(TensorFact.NONE, TensorFact.NONE);
    }

    @Override
    public InferredShape join(InferredShape a, InferredShape b) {
      return new InferredShape(a.forward.meet(b.forward), a.twoWay.meet(b.twoWay));
    }
  }

  static InferredShape of(TensorFact fact) {
    return new InferredShape(fact, fact.isNone() ? TensorFact.ANY : fact);
  }

  /**
   * Returns what holds of a value of which this fact or the other does. A contradiction is kept,
   * since it puts in doubt all that was derived from the facts that led to it.
   */
  InferredShape or(InferredShape other) {
    boolean contradicts = twoWay.isNone() || other.twoWay.isNone();
    return new InferredShape(
        forward.join(other.forward), contradicts ? TensorFact.NONE : twoWay.join(other.twoWay));
  }

  /** Returns all that is known, or after a contradiction, what forward inference alone knows. */
  public TensorFact fact() {
    return twoWay.isNone() ? forward : twoWay.meet(forward);
  }

  /** Returns the shape of {@link #fact}. */
  public PartialShape shape() {
    return fact().shape();
  }

  @Override
  public String toString() {
    return fact().toString();
  }
}
