package dev.settle.graph.dialect.ods;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.AttributeDefinition.Presence;
import dev.settle.graph.dialect.ods.Element.Kind;
import dev.settle.graph.verify.Segments;
import dev.settle.graph.verify.Verifier;
import java.util.ArrayList;
import java.util.List;

/** The slots of an op that is to be printed, and which of them its text says. */
final class PrintedSlots extends Slots {
  private final Op op;
  private final Attributes attributes;
  private final boolean[] said;
  private final boolean[] saidTypes;

  /** Fills the slots, or throws a {@code Violation} if the op does not fit its definition. */
  PrintedSlots(OdsDialect dialect, Format format, Op op) {
    super(dialect, format);
    this.op = op;
    said = new boolean[format.parts.size()];
    saidTypes = new boolean[format.parts.size()];
    attributes = withImplied(op);
    OpDefinition definition = format.definition;
    divide(format.allOperands, op.operands(), GroupSizes.ofOperands(definition, op, attributes));
    divide(format.allResults, op.results(), GroupSizes.ofResults(definition, op));
    if (!format.regions.isEmpty() || !op.regions().isEmpty()) {
      int[] sizes = GroupSizes.evenly(op, definition.regions, op.regions().size(), "region");
      get(format.allRegions).regions = op.regions();
      for (int i = 0; i < sizes.length; i++) {
        get(format.regions.get(i)).regions = OpDefinition.part(op.regions(), sizes, i);
      }
    }
    if (!format.successors.isEmpty() || !op.successors().isEmpty()) {
      int[] sizes = GroupSizes.evenly(op, definition.successors, op.successors().size(), "target");
      get(format.allSuccessors).successors = op.successors();
      for (int i = 0; i < sizes.length; i++) {
        get(format.successors.get(i)).successors = OpDefinition.part(op.successors(), sizes, i);
      }
    }
  }

  /** An op that code has built may leave out the sizes that follow from its successors. */
  private static Attributes withImplied(Op op) {
    Attributes all = op.attributes();
    if (!op.successors().isEmpty()) {
      Attributes implied = Verifier.impliedAttributes(op);
      for (String name : implied.names()) {
        all = all.with(name, implied.get(name).orElseThrow());
      }
    }
    return all;
  }

  private void divide(Part all, List<Value> values, int[] sizes) {
    if (format.named.get(all.index) || format.typed.get(all.index)) {
      fill(get(all), values);
    }
    List<Part> parts = format.members(all);
    for (int i = 0; i < sizes.length; i++) {
      PartSlot slot = get(parts.get(i));
      fill(slot, OpDefinition.part(values, sizes, i));
      String inner = slot.part.group.sizes();
      if (!inner.isEmpty()) {
        slot.innerSizes = new ArrayList<>();
        for (long size : GroupSizes.listed(op, attributes, inner, sizes[i], "operand").toArray()) {
          slot.innerSizes.add((int) size);
        }
      }
    }
  }

  private static void fill(PartSlot slot, List<Value> values) {
    slot.values = values;
    for (int i = 0; i < values.size(); i++) {
      slot.addType(values.get(i).type());
    }
  }

  void say(Part part) {
    said[part.index] = true;
    for (Part member : format.members(part)) {
      said[member.index] = true;
    }
  }

  void sayTypes(Part part) {
    for (Part member : format.members(part)) {
      saidTypes[member.index] = true;
    }
  }

  /** Returns whether a part holds anything, leaving aside an attribute that has its default. */
  boolean isPresent(Part part) {
    PartSlot slot = get(part);
    return switch (part.kind) {
      case ATTRIBUTE -> attributes.has(part.name) && !isDefault(part.name);
      case REGION -> slot.size() > 0 && !(part.group.isSingle() && slot.regions.get(0).isEmpty());
      default -> slot.size() > 0 || !slot.innerSizes.isEmpty();
    };
  }

  /** MLIR supplies such a value when it reads the op, so the text can leave it out. */
  private boolean isDefault(String name) {
    AttributeDefinition definition = format.definition.attributes.get(name);
    if (definition == null || definition.presence() != Presence.DEFAULTED) {
      return false;
    }
    Attribute value = attributes.get(name).orElseThrow();
    if (definition.syntax() == AttributeDefinition.Syntax.UNIT) {
      return value.equals(Attribute.of(false));
    }
    return value.toString().equals(definition.byDefault());
  }

  /** Returns whether a reader would get the whole op back from what has been said. */
  boolean isAllSaid() {
    for (int i = 0; i < said.length; i++) {
      Part part = format.parts.get(i);
      boolean needsText =
          switch (part.kind) {
            case OPERAND, REGION, SUCCESSOR -> true;
            case ATTRIBUTE -> part.attribute().isProperty() && !format.hasProperties;
            default -> false;
          };
      if (needsText && !said[i] && isPresent(part)) {
        return false;
      }
      if (!saidTypes[i] && (part.kind == Kind.OPERAND || part.kind == Kind.RESULT)) {
        get(part).clearTypes();
      }
    }
    completeTypes();
    return haveTheirTypes(format.operands) && haveTheirTypes(format.results);
  }

  private boolean haveTheirTypes(List<Part> parts) {
    for (int i = 0; i < parts.size(); i++) {
      PartSlot slot = get(parts.get(i));
      List<Type> types = slot.types();
      if (types.size() != slot.values.size()) {
        return false;
      }
      for (int j = 0; j < types.size(); j++) {
        if (!types.get(j).equals(slot.values.get(j).type())) {
          return false;
        }
      }
    }
    return true;
  }

  @Override
  Attributes unsaid() {
    return unsaid(false);
  }

  /** Returns what is left for {@code prop-dict}, or for {@code attr-dict}. */
  Attributes unsaid(boolean asProperties) {
    if (attributes.isEmpty()) {
      return attributes;
    }
    Attributes rest = attributes;
    for (String name : attributes.names()) {
      boolean isProperty = format.hasProperties && format.definition.attributes.containsKey(name);
      if (isProperty != asProperties || isSaid(name) || isDefault(name)) {
        rest = rest.without(name);
      }
    }
    return rest;
  }

  private boolean isSaid(String name) {
    OpDefinition definition = format.definition;
    if (name.equals(Segments.OPERANDS) || name.equals(Segments.FORMER_OPERANDS)) {
      return definition.has(GroupSizes.SIZED_OPERANDS) && !said[format.allOperands.index];
    }
    if (name.equals(GroupSizes.RESULTS) || name.equals("result_segment_sizes")) {
      return definition.has(GroupSizes.SIZED_RESULTS) && !format.typed.get(format.allResults.index);
    }
    for (Part operand : format.operands) {
      if (operand.group.sizes().equals(name) && format.named.get(operand.index)) {
        return true;
      }
    }
    return definition.attributes.containsKey(name) && said[format.part(name).index];
  }

  @Override
  Attributes attributes() {
    return attributes;
  }

  @Override
  Op op() {
    return op;
  }

  @Override
  public InputException error(String problem) {
    return new InputException(op.name(), problem);
  }
}
