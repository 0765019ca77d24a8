package dev.settle.jit.ordering;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells which parts of its state a {@code While} hands to the next round unchanged. */
final class LoopInvariants {
  /** A search from a body's result back to its argument at the same position. */
  private static final class Search {
    final Value argument;
    Value reached;
    int steps;

    Search(Value argument, Value result) {
      this.argument = argument;
      this.reached = result;
    }
  }

  /** By a body's argument. It is false while being searched, which ends a recursion. */
  private final Map<Value, Boolean> isInvariant = new HashMap<>();

  static boolean isLoop(Op op) {
    return op.is("tf.While") || op.is("tf.StatelessWhile") || op.is("tf.WhileRegion");
  }

  /** Returns whether XLA steps back from each result of an op to the operand at its position. */
  static boolean handsOn(Op op) {
    return switch (op.name()) {
      case "tf.Identity", "tf.IdentityN", "tf.While", "tf.StatelessWhile", "tf.WhileRegion" -> true;
      default -> false;
    };
  }

  /** Returns the entry blocks of those of a loop's two parts that exist. */
  static List<Block> conditionAndBody(Op loop) {
    return Stream.concat(part(loop, 0, "cond").stream(), body(loop).stream()).toList();
  }

  private static Optional<Block> body(Op loop) {
    return part(loop, 1, "body");
  }

  private static Optional<Block> part(Op loop, int region, String attribute) {
    if (region < loop.regions().size()) {
      return loop.region(region).blocks().stream().findFirst();
    }
    return loop.attributes()
        .get(attribute)
        .flatMap(value -> value.symbols().stream().findFirst())
        .flatMap(symbol -> Func.resolve(loop, symbol))
        .filter(Func::hasBody)
        .map(Func::entry);
  }

  /** Returns whether the body returns an argument through only identities and such loops. */
  boolean isUnchanged(Op loop, int position) {
    // A stack of searches, since loops can be nested to any depth.
    Deque<Search> open = new ArrayDeque<>();
    known(loop, position, open);
    while (!open.isEmpty()) {
      advance(open.element(), open);
    }
    return known(loop, position, open).orElseThrow();
  }

  /** Returns the answer for a loop if there is one, and otherwise opens the search for it. */
  private Optional<Boolean> known(Op loop, int position, Deque<Search> open) {
    Block body = body(loop).orElse(null);
    Op exit = body == null ? null : body.last().orElse(null);
    if (body == null
        || exit == null
        || position >= Math.min(body.arguments().size(), exit.operandCount())) {
      return Optional.of(false);
    }
    Boolean answer = isInvariant.putIfAbsent(body.argument(position), false);
    if (answer == null) {
      open.push(new Search(body.argument(position), exit.operand(position)));
    }
    return Optional.ofNullable(answer);
  }

  private void advance(Search search, Deque<Search> open) {
    Value value = search.reached;
    Optional<Value> source = source(value);
    Optional<Boolean> passes = Optional.of(source.isPresent());
    if (source.isPresent() && isLoop(value.owner())) {
      passes = known(value.owner(), value.index(), open);
    }
    if (passes.isEmpty()) {
      return;
    }
    // Only a malformed graph has a cycle of identities, but the search must end there too.
    if (passes.get() && search.steps++ < value.graph().valueIdBound()) {
      search.reached = source.orElseThrow();
    } else {
      isInvariant.put(search.argument, value == search.argument);
      open.pop();
    }
  }

  /** Returns the value that an identity, a loop or a wrapper may hand on as {@code value}. */
  private static Optional<Value> source(Value value) {
    Optional<Op> from = value.definingOp();
    if (from.filter(XlaOps::isWrapper).isPresent()) {
      from = from.get().region(0).exits().stream().findFirst();
    } else {
      from = from.filter(LoopInvariants::handsOn);
    }
    return from.filter(op -> value.index() < op.operandCount())
        .map(op -> op.operand(value.index()));
  }
}
