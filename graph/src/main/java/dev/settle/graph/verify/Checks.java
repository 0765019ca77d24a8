package dev.settle.graph.verify;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** The checks that the rules of many ops share. Each throws a {@link Violation} if it fails. */
public final class Checks {
  private Checks() {}

  /** Returns how many operands are no control edges. */
  public static int dataOperands(Op op) {
    int count = 0;
    for (int i = 0; i < op.operandCount(); i++) {
      count += op.operand(i).type().isControl() ? 0 : 1;
    }
    return count;
  }

  /** Returns how many results are no control edges. */
  public static int dataResults(Op op) {
    int count = 0;
    for (int i = 0; i < op.resultCount(); i++) {
      count += op.result(i).type().isControl() ? 0 : 1;
    }
    return count;
  }

  /** Returns the types of the values from {@code start} on. */
  public static List<Type> types(List<Value> values, int start) {
    List<Type> types = new ArrayList<>(values.size());
    for (int i = start; i < values.size(); i++) {
      types.add(values.get(i).type());
    }
    return types;
  }

  /** Returns the block of a region that must have just one. */
  public static Block singleBlock(Op op, int region) {
    int blocks = op.region(region).blocks().size();
    if (blocks != 1) {
      throw new Violation(op, "needs 1 block in region #" + region + ", but has " + blocks);
    }
    return op.region(region).entry();
  }

  /** Returns the op that ends a region of one block, which must be of the kind {@code name}. */
  public static Op exit(Op op, int region, String name) {
    Op last = singleBlock(op, region).last().orElse(null);
    if (last == null || !last.is(name)) {
      throw new Violation(op, "must end region #" + region + " with '" + name + "'");
    }
    return last;
  }

  /** Returns an attribute that the op must have. */
  public static <A extends Attribute> A attribute(Op op, String name, Class<A> kind) {
    Optional<A> found = op.attributes().get(name, kind);
    if (found.isEmpty()) {
      String fault = op.attributes().has(name) ? "has the wrong kind of" : "needs the";
      throw new Violation(op, fault + " attribute '" + name + "'");
    }
    return found.get();
  }

  /** Checks that there are as many of {@code what} as are wanted. */
  public static void number(Op op, String what, long actual, long wanted) {
    if (actual != wanted) {
      throw new Violation(
          op, "has the wrong number of " + what + ": " + actual + ", not " + wanted);
    }
  }

  /** Checks that {@code what} are as many as {@code wanted}, and of those types. */
  public static void types(Op op, String what, List<Type> actual, List<Type> wanted) {
    number(op, what, actual.size(), wanted.size());
    for (int i = 0; i < actual.size(); i++) {
      if (!Objects.equals(actual.get(i), wanted.get(i))) {
        throw new Violation(
            op,
            "has the wrong type for #%d of the %s: '%s', not '%s'"
                .formatted(i, what, actual.get(i), wanted.get(i)));
      }
    }
  }

  /** Checks the type of {@code what}. */
  public static void type(Op op, String what, Type actual, Type wanted) {
    if (!Objects.equals(actual, wanted)) {
      throw new Violation(
          op, "has the wrong type for %s: '%s', not '%s'".formatted(what, actual, wanted));
    }
  }

  /** Checks that a terminator ends a block of an op whose name {@code fits}. */
  public static void parent(Op op, Predicate<String> fits) {
    String holder = op.parent().map(Op::name).orElse("");
    if (!fits.test(holder)) {
      throw new Violation(op, "cannot end a block of '" + holder + "'");
    }
  }

  /** Checks that each block ends with a terminator, or with an unknown op, which may be one. */
  public static void terminated(Op op) {
    for (Region region : op.regions()) {
      for (Block block : region.blocks()) {
        Op last = block.last().orElse(null);
        if (last == null || (last.isRegistered() && !last.has(Trait.TERMINATOR))) {
          throw new Violation(op, "has a block that does not end with a terminator");
        }
      }
    }
  }
}
