package dev.settle.dataflow;

import dev.settle.graph.Value;
import java.util.function.Function;

/**
 * What happens to a fact as a flow edge carries it. Like a {@link Transfer}, it must be pure and
 * monotone.
 *
 * @param <T> the type of a fact
 */
@FunctionalInterface
public interface LinkTransfer<T> {
  /**
   * Returns the fact that arrives at the other end.
   *
   * @param fact that of the link's source going forward, or of its target going backward
   * @param tested going forward, gives the fact of the value that the link's guard tests, of an
   *     operand of the op that defines it, or of an operand's operand. That is enough to refine a
   *     fact by a comparison, or by two that are combined. Copies on the way, such as an identity,
   *     are looked through.
   */
  T apply(Link link, T fact, Function<Value, T> tested);
}
