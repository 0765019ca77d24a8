package dev.settle.graph.handle;

import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Effects;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Asks the dialects about handles. */
public final class Handles {
  private Handles() {}

  /** Returns whether a value is a resource handle or a reference. */
  public static boolean isHandle(Value value) {
    return value.isResource() || isReference(value);
  }

  /** Returns whether a value's type is {@linkplain DialectHandles#isReference a reference}. */
  public static boolean isReference(Value value) {
    return value.type().element() instanceof Type.Named named
        && named.text().startsWith("!")
        && dialect(value, named.text().substring(1))
            .filter(it -> it.isReference(named))
            .isPresent();
  }

  /** Returns where a handle comes from, as far as its op tells. An argument's source is unknown. */
  public static HandleSource source(Value handle) {
    if (handle instanceof Value.Argument) {
      return new HandleSource.Unknown();
    }
    return handle
        .owner()
        .kind()
        .dialect(DialectHandles.class)
        .flatMap(dialect -> dialect.source(handle))
        .orElseGet(() -> byTraitsAndEffects(handle));
  }

  /** Returns how much of what an operand points to an op reads or writes. */
  public static Extent extent(Op op, Value handle) {
    return op.kind()
        .dialect(DialectHandles.class)
        .map(dialect -> dialect.extent(op, handle))
        .orElseGet(Extent.Unknown::new);
  }

  /** Returns whether an op gives the address of an operand as a number. */
  public static boolean givesAddress(Op op) {
    return op.kind().dialect(DialectHandles.class).filter(it -> it.givesAddress(op)).isPresent();
  }

  /** Returns the number that an argument shares with those that are the same resource, if any. */
  public static OptionalLong aliasGroup(Value.Argument argument) {
    Attributes attributes = argument.attributes();
    for (String name : attributes.names()) {
      if (dialect(argument, name).filter(it -> it.isAliasAttribute(name)).isPresent()) {
        return attributes.integer(name);
      }
    }
    return OptionalLong.empty();
  }

  private static HandleSource byTraitsAndEffects(Value handle) {
    Op op = handle.owner();
    if (op.has(Trait.IDENTITY) && handle.index() < op.operandCount()) {
      return new HandleSource.Passed(List.of(op.input(handle.index())));
    }
    return Effects.of(op) == Effects.ALLOCATE
        ? new HandleSource.Fresh()
        : new HandleSource.Unknown();
  }

  private static Optional<DialectHandles> dialect(Value value, String name) {
    return value
        .graph()
        .dialects()
        .owning(name)
        .filter(DialectHandles.class::isInstance)
        .map(DialectHandles.class::cast);
  }
}
