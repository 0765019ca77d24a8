package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import java.util.Optional;

/** The ways in which an op promises not to wrap around. If it does, its result is poison. */
public record Overflow(boolean noSignedWrap, boolean noUnsignedWrap) {
  /** No promise. */
  public static final Overflow WRAPS = new Overflow(false, false);

  /** Returns whether there is no promise. */
  boolean mayWrap() {
    return !noSignedWrap && !noUnsignedWrap;
  }

  /** Reads {@code overflowFlags}, which {@code arith} spells out and {@code llvm} holds as bits. */
  public static Overflow of(Op op) {
    Optional<Attribute> flags = op.attributes().get("overflowFlags");
    if (flags.isEmpty()) {
      return WRAPS;
    }
    if (flags.get() instanceof Attribute.Int bits) {
      return new Overflow(bits.value().testBit(0), bits.value().testBit(1));
    }
    String text = flags.get().toString();
    return new Overflow(text.contains("nsw"), text.contains("nuw"));
  }
}
