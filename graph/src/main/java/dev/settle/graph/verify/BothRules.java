package dev.settle.graph.verify;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import java.util.SortedMap;

/** Two rules, of which the second may rely on the first. */
record BothRules(OpRule first, OpRule second) implements OpRule {
  @Override
  public void check(Op op) {
    first.check(op);
    second.check(op);
  }

  @Override
  public void checkSymbols(Op op) {
    first.checkSymbols(op);
    second.checkSymbols(op);
  }

  @Override
  public Attributes impliedAttributes(Op op) {
    Attributes some = first.impliedAttributes(op);
    Attributes more = second.impliedAttributes(op);
    if (some.isEmpty() || more.isEmpty()) {
      return some.isEmpty() ? more : some;
    }
    SortedMap<String, Attribute> all = some.toMap();
    all.putAll(more.toMap());
    return Attributes.of(all);
  }

  @Override
  public boolean allowsForwardUse(Op user) {
    return first.allowsForwardUse(user) || second.allowsForwardUse(user);
  }
}
