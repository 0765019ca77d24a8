package dev.settle.passes.builtin.support;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Removes the private functions that nothing else in their module leads to. */
public final class SymbolDce implements Pass {
  private final Predicate<Func> removable;

  /**
   * Makes the pass. It keeps each function that is not {@code removable}, and all that it names.
   */
  public SymbolDce(Predicate<Func> removable) {
    this.removable = removable;
  }

  @Override
  public String name() {
    return "symbol-dce";
  }

  @Override
  public String description() {
    return "Removes the private functions that nothing uses.";
  }

  @Override
  public void run(PassContext context) {
    context.targets().forEach(this::prune);
  }

  private void prune(Op module) {
    Map<String, Op> unused = new LinkedHashMap<>();
    Deque<Op> used = new ArrayDeque<>(List.of(module));
    for (Op op : module.region(0).entry()) {
      Func.of(op)
          .filter(function -> op.attributes().text(Func.VISIBILITY).equals(Optional.of("private")))
          .filter(removable)
          .ifPresentOrElse(
              function -> unused.put(function.name(), op), () -> used.addAll(op.preOrder()));
    }
    while (!used.isEmpty()) {
      for (Attribute.Symbol symbol : used.remove().attributes().symbols()) {
        Op function = unused.remove(symbol.path().get(0));
        if (function != null) {
          used.addAll(function.preOrder());
        }
      }
    }
    unused.values().forEach(Op::erase);
  }
}
