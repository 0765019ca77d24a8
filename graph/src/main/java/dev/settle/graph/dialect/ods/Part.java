package dev.settle.graph.dialect.ods;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something that a format can name. {@code index} numbers the parts of one {@link Format}. */
final class Part {
  private static final Group MANY = new Group("", Group.Arity.VARIADIC, "", "", "", List.of());

  final int index;
  final Element.Kind kind;
  final String name;

  /** What is known of operands, results, regions and successors. Any other part is variadic. */
  final Group group;

  private final @Nullable AttributeDefinition attribute;

  Part(
      int index,
      Element.Kind kind,
      String name,
      @Nullable Group group,
      @Nullable AttributeDefinition attribute) {
    this.index = index;
    this.kind = kind;
    this.name = name;
    this.group = group == null ? MANY : group;
    this.attribute = attribute;
  }

  AttributeDefinition attribute() {
    return Objects.requireNonNull(attribute);
  }

  boolean isUnit() {
    return attribute != null && attribute.syntax() == AttributeDefinition.Syntax.UNIT;
  }

  boolean hasTypes() {
    return switch (kind) {
      case OPERAND, RESULT, ALL_OPERANDS, ALL_RESULTS -> true;
      default -> false;
    };
  }
}
