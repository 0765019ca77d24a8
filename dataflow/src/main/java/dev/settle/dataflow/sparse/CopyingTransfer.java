package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Link;
import dev.settle.dataflow.LinkTransfer;
import dev.settle.graph.Value;
import java.util.function.Function;

/**
 * What flow edges do by default: they copy facts. The solver knows this class, and need not call
 * it.
 *
 * @param <T> the type of a fact
 */
public final class CopyingTransfer<T> implements LinkTransfer<T> {
  @Override
  public T apply(Link link, T fact, Function<Value, T> tested) {
    return fact;
  }
}
