package dev.settle.graph.dialect.ods;

import dev.settle.graph.dialect.ods.Element.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parsed {@code assemblyFormat} of one kind of op. It does not change once it is made. */
final class Format {
  final OpDefinition definition;
  final List<Part> parts = new ArrayList<>();
  final List<Part> operands;
  final List<Part> results;
  final List<Part> regions;
  final List<Part> successors;
  final Part allOperands;
  final Part allResults;
  final Part allRegions;
  final Part allSuccessors;
  final List<Element.Custom> directives = new ArrayList<>();
  final List<Element> elements;
  final TypeRules typeRules;
  final boolean isBinary;

  /** The parts whose {@code type(...)} stands somewhere in the format. */
  final BitSet typed = new BitSet();

  /** The parts that stand somewhere in the format. */
  final BitSet named = new BitSet();

  boolean hasProperties;

  private final Map<String, Part> byName = new HashMap<>();

  /**
   * Parses a format.
   *
   * @throws IllegalArgumentException if it is not valid
   */
  Format(OpDefinition definition, String text) {
    this.definition = definition;
    operands = add(Kind.OPERAND, definition.operands);
    results = add(Kind.RESULT, definition.results);
    regions = add(Kind.REGION, definition.regions);
    successors = add(Kind.SUCCESSOR, definition.successors);
    for (AttributeDefinition attribute : definition.attributes.values()) {
      byName.put(attribute.name(), add(Kind.ATTRIBUTE, attribute.name(), null, attribute));
    }
    allOperands = add(Kind.ALL_OPERANDS, "operands", null, null);
    allResults = add(Kind.ALL_RESULTS, "results", null, null);
    allRegions = add(Kind.ALL_REGIONS, "regions", null, null);
    allSuccessors = add(Kind.ALL_SUCCESSORS, "successors", null, null);
    elements = new FormatParser(this, text).parse();
    typeRules = new TypeRules(this);
    isBinary = BinaryForm.fits(this);
  }

  private List<Part> add(Kind kind, List<Group> groups) {
    List<Part> added = new ArrayList<>();
    for (Group group : groups) {
      Part part = add(kind, group.name(), group, null);
      byName.put(group.name(), part);
      added.add(part);
    }
    return added;
  }

  Part add(Kind kind, String name, @Nullable Group group, @Nullable AttributeDefinition attribute) {
    Part part = new Part(parts.size(), kind, name, group, attribute);
    parts.add(part);
    return part;
  }

  boolean has(String name) {
    return byName.containsKey(name);
  }

  Part part(String name) {
    Part part = byName.get(name);
    if (part == null) {
      throw new IllegalArgumentException("the op has nothing called '" + name + "'");
    }
    return part;
  }

  /** Returns the groups that {@code part} stands for. */
  List<Part> members(Part part) {
    return switch (part.kind) {
      case ALL_OPERANDS -> operands;
      case ALL_RESULTS -> results;
      case ALL_REGIONS -> regions;
      case ALL_SUCCESSORS -> successors;
      default -> List.of(part);
    };
  }
}
