package dev.settle.graph.verify;

import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** What one kind of op must meet. Most start from a {@link Shape}, and add {@link Checks}. */
@FunctionalInterface
public interface OpRule {
  /**
   * Checks the op and its regions, but not what its symbols name.
   *
   * @throws Violation if it breaks the rule
   */
  void check(Op op);

  /**
   * Checks that an op that has passed {@link #check} fits the functions that it names.
   *
   * @throws Violation if it does not
   */
  default void checkSymbols(Op op) {}

  /**
   * Returns the attributes that follow from the rest of an op that has passed {@link #check}. The
   * op may leave them out, but must not contradict them.
   */
  default Attributes impliedAttributes(Op op) {
    return Attributes.EMPTY;
  }

  /**
   * Returns whether {@code user}, in this op's one block, may come before a value that it reads.
   */
  default boolean allowsForwardUse(Op user) {
    return false;
  }

  /** Returns a rule that applies this one, and then {@code next}. */
  default OpRule and(OpRule next) {
    return new BothRules(this, next);
  }

  /** Returns this rule with one more step in {@link #checkSymbols}. */
  default OpRule andSymbols(Consumer<Op> check) {
    return and(
        new OpRule() {
          @Override
          public void check(Op op) {}

          @Override
          public void checkSymbols(Op op) {
            check.accept(op);
          }
        });
  }

  /** Returns this rule with more {@link #impliedAttributes}. */
  default OpRule implying(Function<Op, Attributes> attributes) {
    return and(
        new OpRule() {
          @Override
          public void check(Op op) {}

          @Override
          public Attributes impliedAttributes(Op op) {
            return attributes.apply(op);
          }
        });
  }

  /** Returns this rule with {@link #allowsForwardUse} true of {@code users} too. */
  default OpRule unorderedFor(Predicate<Op> users) {
    return and(
        new OpRule() {
          @Override
          public void check(Op op) {}

          @Override
          public boolean allowsForwardUse(Op user) {
            return users.test(user);
          }
        });
  }
}
