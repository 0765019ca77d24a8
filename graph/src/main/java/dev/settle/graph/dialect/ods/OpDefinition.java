package dev.settle.graph.dialect.ods;

import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What ODS says of one kind of op. The methods that take an op need one that meets its rule.
 * Instances are immutable.
 */
public final class OpDefinition {
  final List<Group> operands = new ArrayList<>();
  final List<Group> results = new ArrayList<>();
  final List<Group> regions = new ArrayList<>();
  final List<Group> successors = new ArrayList<>();
  final Map<String, AttributeDefinition> attributes = new LinkedHashMap<>();

  /** The {@code same} and {@code derive} rows, which relate the types of the op's parts. */
  final List<Row> typeRules = new ArrayList<>();

  private final String name;
  private final Set<String> traits = new HashSet<>();

  /** The subject of each other row, by its keyword. */
  private final Map<String, String> facts = new HashMap<>();

  private final boolean statesEffects;
  private final boolean accessesMemory;
  private final List<MemoryAccess.Kind> ownAccesses;

  private volatile @Nullable Format parsed;

  OpDefinition(String name, List<Row> rows, Table table) {
    this.name = name;
    for (Row row : rows) {
      switch (row.keyword()) {
        case "operand" -> operands.add(group(row));
        case "result" -> results.add(group(row));
        case "region" -> regions.add(group(row));
        case "successor" -> successors.add(group(row));
        case "attribute", "property" ->
            attributes.put(row.subject(), AttributeDefinition.of(row, table));
        case "traits" -> traits.addAll(Row.words(row.subject()));
        case "same", "derive" -> typeRules.add(row);
        default -> facts.put(row.keyword(), row.subject());
      }
    }
    statesEffects = facts.containsKey("effects");
    accessesMemory = traits.contains("AccessesMemory");
    ownAccesses = Row.constants(MemoryAccess.Kind.class, facts.getOrDefault("effects", ""));
  }

  private static Group group(Row row) {
    String arity = row.get("arity");
    return new Group(
        row.subject(),
        arity.isEmpty() ? Group.Arity.ONE : Row.constant(Group.Arity.class, arity),
        row.get("type"),
        row.get("prefix"),
        row.get("sizes"),
        Row.constants(MemoryAccess.Kind.class, row.get("effects")));
  }

  /** Returns the op's name, with its namespace. */
  public String name() {
    return name;
  }

  /** Returns whether the op has a trait or an interface, by its C++ name with no namespace. */
  public boolean has(String trait) {
    return traits.contains(trait);
  }

  /** Returns the groups of the op's operands, in order. */
  public List<Group> operandGroups() {
    return Collections.unmodifiableList(operands);
  }

  /** Returns the definition of an attribute or a property. */
  public Optional<AttributeDefinition> attribute(String attribute) {
    return Optional.ofNullable(attributes.get(attribute));
  }

  /** Returns the op's {@code assemblyFormat}. */
  public Optional<String> format() {
    return fact("format");
  }

  /** Returns the name of the terminator that the text may leave out of the op's regions. */
  public Optional<String> implicitTerminator() {
    return fact("terminator");
  }

  /** Returns the op's format, which is parsed when it is first used. */
  Optional<Format> parsedFormat() {
    if (parsed == null && facts.containsKey("format")) {
      parsed = new Format(this, format().orElseThrow());
    }
    return Optional.ofNullable(parsed);
  }

  Optional<String> fact(String keyword) {
    return Optional.ofNullable(facts.get(keyword));
  }

  /** Returns the operands of {@code op} in the group of that name. */
  public List<Value> operands(Op op, String group) {
    return part(op.operands(), GroupSizes.ofOperands(this, op), indexOf(operands, group));
  }

  /** As {@link #operands}, but returns their uses. */
  public List<Use> inputs(Op op, String group) {
    return part(op.inputs(), GroupSizes.ofOperands(this, op), indexOf(operands, group));
  }

  /** Returns the results of {@code op} in the group of that name. */
  public List<Value> results(Op op, String group) {
    return part(op.results(), GroupSizes.ofResults(this, op), indexOf(results, group));
  }

  private int indexOf(List<Group> groups, String group) {
    for (int i = 0; i < groups.size(); i++) {
      if (groups.get(i).name().equals(group)) {
        return i;
      }
    }
    throw new IllegalArgumentException("'" + name + "' has nothing called '" + group + "'");
  }

  static <T> List<T> part(List<T> all, int[] sizes, int index) {
    int start = 0;
    for (int i = 0; i < index; i++) {
      start += sizes[i];
    }
    return all.subList(start, start + sizes[index]);
  }

  /** Returns the names that the generic form has in its {@code <{...}>}. */
  Set<String> properties() {
    if (facts.containsKey("no-properties")) {
      return Set.of();
    }
    Set<String> names = new HashSet<>(attributes.keySet());
    if (has(GroupSizes.SIZED_OPERANDS)) {
      names.add(Segments.OPERANDS);
    }
    if (has(GroupSizes.SIZED_RESULTS)) {
      names.add(GroupSizes.RESULTS);
    }
    return names;
  }

  /** Returns all that {@code op} itself does to memory, unless only C++ says or nothing does. */
  Optional<List<MemoryAccess>> accesses(Op op) {
    if (!statesEffects) {
      return Optional.empty();
    }
    if (!accessesMemory) {
      return Optional.of(List.of());
    }
    List<MemoryAccess> accesses = new ArrayList<>();
    for (MemoryAccess.Kind kind : ownAccesses) {
      accesses.add(new MemoryAccess(kind, Optional.empty()));
    }
    addAccesses(accesses, operands, op.operands(), GroupSizes.ofOperands(this, op));
    addAccesses(accesses, results, op.results(), GroupSizes.ofResults(this, op));
    return Optional.of(accesses);
  }

  private static void addAccesses(
      List<MemoryAccess> accesses, List<Group> groups, List<Value> values, int[] sizes) {
    for (int i = 0; i < groups.size(); i++) {
      for (MemoryAccess.Kind kind : groups.get(i).accesses()) {
        for (Value value : part(values, sizes, i)) {
          accesses.add(MemoryAccess.of(kind, value));
        }
      }
    }
  }
}
