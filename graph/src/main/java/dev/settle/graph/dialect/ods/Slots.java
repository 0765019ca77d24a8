package dev.settle.graph.dialect.ods;

import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.mlir.syntax.OpParser;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The slots of one op, which a subclass reads or prints. */
abstract class Slots implements Parts {
  final OdsDialect dialect;
  final Format format;
  private final @Nullable PartSlot[] slots;

  Slots(OdsDialect dialect, Format format) {
    this.dialect = dialect;
    this.format = format;
    this.slots = new PartSlot[format.parts.size()];
  }

  /** Returns the op's attributes so far. */
  abstract Attributes attributes();

  OpParser parser() {
    throw new IllegalStateException("the op is not being read");
  }

  /** Counts a region or a successor that has been read, and returns how many came before it. */
  int nextPosition(Element.Kind kind) {
    throw new IllegalStateException("the op is not being read");
  }

  Op op() {
    throw new IllegalStateException("the op is not being printed");
  }

  /** Returns the attributes that the format says nowhere but in {@code attr-dict}. */
  Attributes unsaid() {
    throw new IllegalStateException("the op is not being printed");
  }

  final PartSlot get(Part part) {
    PartSlot slot = slots[part.index];
    if (slot == null) {
      slot = new PartSlot(this, part);
      slots[part.index] = slot;
    }
    return slot;
  }

  final List<Slot> arguments(Element.Custom custom) {
    List<Slot> arguments = new ArrayList<>();
    for (Element.Argument argument : custom.arguments()) {
      arguments.add(get(argument.part()));
    }
    return arguments;
  }

  final Directive directive(Element.Custom custom) {
    return dialect
        .directive(custom)
        .orElseThrow(
            () -> error("its format has custom<" + custom.name() + ">, which is written in C++"));
  }

  /** Works out the types that the text leaves out, or throws {@link #error}. */
  final void completeTypes() {
    if (format.typeRules.apply(this) != null) {
      dialect.inferTypes(this);
      Part open = format.typeRules.apply(this);
      if (open != null) {
        throw error("the type of '" + open.name + "' cannot be worked out from the text");
      }
    }
  }

  @Override
  public final String opName() {
    return format.definition.name();
  }

  @Override
  public final Slot slot(String name) {
    return get(format.part(name));
  }
}
