package dev.settle.graph.dialect.ods;

import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out the types that a format leaves out, from the op's constraints and traits. */
final class TypeRules {
  /** One step of a {@code TypesMatchWith}. */
  private enum Step {
    /** The element of a shaped or complex type. */
    ELEMENT,
    /** The element of a shaped type, or else the type itself. */
    SCALAR,
    /** {@code T} in {@code !async.value<T>}. */
    PARAMETER,
    /** {@code i1}, in the same shape. */
    TRUTH,
    /** What Triton's pointers point to, in the same shape. */
    POINTEE,
    /** Triton's pointers to a type, in the same shape. */
    POINTER,
    /** The element type, once for each element. */
    ELEMENTS,
    INPUTS,
    RESULTS,
    /** C++ that is not known. */
    UNKNOWN
  }

  private record Derivation(Part from, Part to, List<Step> steps) {}

  /** A few characters of a type must not make the reader allocate without bound. */
  private static final int MOST_RESULTS = 1 << 16;

  private final List<Part> values = new ArrayList<>();
  private final @Nullable Type[] buildable;
  private final List<List<Part>> alike = new ArrayList<>();
  private final List<Derivation> derivations = new ArrayList<>();

  TypeRules(Format format) {
    values.addAll(format.operands);
    values.addAll(format.results);
    buildable = new Type[format.parts.size()];
    for (Part part : values) {
      buildable[part.index] = part.group.type().isEmpty() ? null : named(part.group.type());
    }
    if (format.definition.has("SameOperandsAndResultType")) {
      alike.add(values);
    } else if (format.definition.has("SameTypeOperands")) {
      alike.add(format.operands);
    }
    for (Row row : format.definition.typeRules) {
      if (row.keyword().equals("same")) {
        List<Part> parts = new ArrayList<>();
        for (String name : Row.words(row.subject())) {
          if (format.has(name)) {
            parts.add(format.part(name));
          }
        }
        alike.add(parts);
      } else if (format.has(row.subject()) && format.has(row.get("from"))) {
        List<Step> steps = Row.constants(Step.class, row.get("by"));
        derivations.add(
            new Derivation(format.part(row.get("from")), format.part(row.subject()), steps));
      }
    }
  }

  /** Returns the type that a table spells {@code text}. */
  static Type named(String text) {
    if (text.startsWith("i") && text.length() > 1 && Character.isDigit(text.charAt(1))) {
      return new Type.Int(Integer.parseInt(text.substring(1)));
    }
    return text.equals("index") ? Types.INDEX : new Type.Named(text);
  }

  /** Returns whether some other type follows from that of {@code attribute}. */
  boolean readsTypeOf(Part attribute) {
    for (List<Part> parts : alike) {
      if (parts.contains(attribute)) {
        return true;
      }
    }
    for (Derivation derivation : derivations) {
      if (derivation.from().equals(attribute)) {
        return true;
      }
    }
    return false;
  }

  /** Types all that it can, and returns the first part that still lacks types, if one does. */
  @Nullable Part apply(Slots slots) {
    for (int i = 0; i < values.size(); i++) {
      Type type = buildable[values.get(i).index];
      if (type != null) {
        slots.get(values.get(i)).fill(type);
      }
    }
    Part open = firstOpen(slots);
    for (boolean changed = true; changed && open != null; open = firstOpen(slots)) {
      changed = false;
      for (int i = 0; i < alike.size(); i++) {
        changed |= share(slots, alike.get(i));
      }
      for (int i = 0; i < derivations.size(); i++) {
        changed |= derive(slots, derivations.get(i));
      }
    }
    return open;
  }

  private @Nullable Part firstOpen(Slots slots) {
    for (int i = 0; i < values.size(); i++) {
      if (slots.get(values.get(i)).lacksTypes()) {
        return values.get(i);
      }
    }
    return null;
  }

  private static boolean share(Slots slots, List<Part> parts) {
    Type known = null;
    for (int i = 0; i < parts.size() && known == null; i++) {
      List<Type> types = slots.get(parts.get(i)).types();
      known = types.isEmpty() ? null : types.get(0);
    }
    boolean changed = false;
    for (int i = 0; i < parts.size() && known != null; i++) {
      changed |= slots.get(parts.get(i)).fill(known);
    }
    return changed;
  }

  private static boolean derive(Slots slots, Derivation derivation) {
    PartSlot target = slots.get(derivation.to());
    List<Type> source = slots.get(derivation.from()).types();
    if (!target.lacksTypes() || source.isEmpty()) {
      return false;
    }
    Type type = source.get(0);
    for (Step step : derivation.steps()) {
      if (type instanceof Type.Signature function
          && (step == Step.INPUTS || step == Step.RESULTS)) {
        target.addTypes(
            (step == Step.INPUTS ? function.inputs() : function.results()).castToList());
        return true;
      }
      if (step == Step.ELEMENTS) {
        return addElements(target, type);
      }
      type = step(step, type);
      if (type == null) {
        return false;
      }
    }
    return target.fill(type);
  }

  private static boolean addElements(PartSlot target, Type shaped) {
    long count = target.size();
    if (target.part.kind == Element.Kind.RESULT) {
      count = ShapedType.of(shaped).filter(ShapedType::isStatic).map(ShapedType::count).orElse(-1L);
      if (count < 0 || count > MOST_RESULTS) {
        return false;
      }
    }
    target.addTypes(Collections.nCopies((int) count, ShapedType.elementOf(shaped)));
    return true;
  }

  private static @Nullable Type step(Step step, Type type) {
    return switch (step) {
      case ELEMENT ->
          ShapedType.of(type).isPresent()
              ? ShapedType.elementOf(type)
              : first(ShapedType.membersOf(type));
      case SCALAR -> ShapedType.elementOf(type);
      case PARAMETER -> parameter(type);
      case TRUTH -> ShapedType.like(type, Types.I1);
      case POINTEE -> {
        Type pointee = parameter(ShapedType.elementOf(type));
        yield pointee == null ? null : ShapedType.like(type, pointee);
      }
      case POINTER ->
          ShapedType.like(type, new Type.Named("!tt.ptr<" + ShapedType.elementOf(type) + ">"));
      case ELEMENTS, INPUTS, RESULTS, UNKNOWN -> null;
    };
  }

  private static @Nullable Type parameter(Type type) {
    String text = type.toString();
    int open = text.indexOf('<');
    if (!text.startsWith("!") || open < 0) {
      return null;
    }
    return first(ShapedType.membersOf(new Type.Named("tuple" + text.substring(open))));
  }

  private static @Nullable Type first(List<Type> types) {
    return types.isEmpty() ? null : types.get(0);
  }
}
