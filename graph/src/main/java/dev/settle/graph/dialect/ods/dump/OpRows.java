package dev.settle.graph.dialect.ods.dump;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the table of one dialect's ops. */
final class OpRows {
  private static final Pattern DEFAULT_DIALECT =
      Pattern.compile("getDefaultDialect\\(\\) ?\\{ ?return \"(\\w+)\"");

  /** Traits that most ops have, and that say nothing about syntax, flow or effects. */
  private static final Set<String> IGNORED =
      Set.of(
          "ConditionallySpeculatable",
          "MemoryEffectOpInterface",
          "VectorUnrollOpInterface",
          "Scalarizable",
          "Vectorizable",
          "Tensorizable");

  private final Rows rows = new Rows();
  private final TypeFacts types;
  private final AttributeRows attributes;
  private final Map<String, Def> byClass = new HashMap<>();

  private OpRows(JsonNode dump, List<Def> ops) {
    types = new TypeFacts(dump);
    attributes = new AttributeRows(dump, types);
    for (Def op : ops) {
      byClass.put(op.name().substring(op.name().indexOf('_') + 1), op);
    }
  }

  static String table(JsonNode dump, List<Def> ops) {
    OpRows table = new OpRows(dump, ops);
    ops.forEach(table::op);
    table.attributes.enums(table.rows);
    return table.rows + "\n";
  }

  static String nameOf(Def op) {
    String name = op.get("opDialect").text("name") + "." + op.text("opName");
    if (!name.matches("\\w+\\.[\\w.$-]+")) {
      throw op.lacks("opName");
    }
    return name;
  }

  private void op(Def op) {
    rows.entry("op", nameOf(op));
    for (Def.Named argument : op.dag("arguments")) {
      Def constraint = constraint(argument);
      if (constraint.is("TypeConstraint")) {
        values("operand", argument);
      } else if (constraint.is("Property")) {
        attributes.property(rows, argument.name(), constraint);
      } else {
        attributes.attribute(rows, argument.name(), constraint);
      }
    }
    op.dag("results").forEach(result -> values("result", result));
    op.dag("regions").forEach(region -> blocks("region", region, "VariadicRegion"));
    op.dag("successors").forEach(target -> blocks("successor", target, "VariadicSuccessor"));
    Set<Def> traits = traits(op);
    SortedSet<String> names = names(traits);
    effects(op, traits, names);
    roles(op, traits, names);
    names.removeAll(IGNORED);
    rows.rowIfAny("traits", String.join(" ", names));
    traits.forEach(this::typeRule);
    syntax(op, traits);
  }

  private static Def constraint(Def.Named argument) {
    return argument.def().is("OpVariable") ? argument.def().get("constraint") : argument.def();
  }

  private void values(String keyword, Def.Named group) {
    Def constraint = constraint(group);
    rows.row(keyword, group.name().isEmpty() ? "-" : group.name());
    if (constraint.is("Variadic") || constraint.is("Optional")) {
      rows.field("arity", constraint.is("Variadic") ? "variadic" : "optional");
      rows.field("sizes", constraint.text("segmentAttrName"));
      constraint = constraint.get("baseType");
    }
    rows.field("type", types.buildable(constraint)).field("prefix", types.prefix(constraint));
    rows.field("effects", accesses(group.def().list("decorators")));
  }

  private void blocks(String keyword, Def.Named group, String variadic) {
    rows.row(keyword, group.name().isEmpty() ? "-" : group.name());
    rows.field("arity", group.def().is(variadic) ? "variadic" : "");
  }

  private static String accesses(List<Def> effects) {
    return effects.stream()
        .filter(effect -> effect.is("MemoryEffect"))
        .map(effect -> effect.simpleName("effect").toLowerCase(Locale.ROOT))
        .map(kind -> kind.matches("read|allocate|free") ? kind : "write")
        .distinct()
        .collect(Collectors.joining(" "));
  }

  /** Returns an op's traits, with those in its lists and the bases of its interfaces. */
  private static Set<Def> traits(Def op) {
    Set<Def> traits = new LinkedHashSet<>();
    Deque<Def> waiting = new ArrayDeque<>(op.list("traits"));
    while (!waiting.isEmpty()) {
      Def trait = waiting.remove();
      if (traits.add(trait)) {
        waiting.addAll(trait.list(trait.is("TraitList") ? "traits" : "baseInterfaces"));
      }
    }
    return traits;
  }

  private static SortedSet<String> names(Set<Def> traits) {
    SortedSet<String> names = new TreeSet<>();
    for (Def trait : traits) {
      String name = trait.text("trait").replaceFirst("(<|::Trait|::Impl).*", "");
      if (!name.isEmpty()) {
        names.add(Def.unqualified(name));
      }
    }
    return names;
  }

  /** An op has an {@code effects} row if its definition says all that it does to memory. */
  private void effects(Def op, Set<Def> traits, Set<String> names) {
    List<Def> own = new ArrayList<>();
    boolean isStated = false;
    boolean isInCpp = false;
    for (Def trait : traits) {
      if (trait.text("trait").contains("MemoryEffectOpInterface")) {
        isStated |= trait.is("SideEffectsTraitBase");
        isInCpp |= !trait.is("SideEffectsTraitBase");
        own.addAll(trait.list("effects"));
      }
    }
    boolean onValues = false;
    for (Def.Named part :
        Stream.concat(op.dag("arguments").stream(), op.dag("results").stream()).toList()) {
      List<Def> decorators = part.def().list("decorators");
      if (constraint(part).is("TypeConstraint")) {
        onValues |= !accesses(decorators).isEmpty();
      } else {
        own.addAll(decorators);
      }
    }
    boolean accessesMemory = onValues || !accesses(own).isEmpty();
    boolean onlyHoldsOps =
        Stream.of("HasRecursiveMemoryEffects", "FunctionOpInterface", "SymbolTable")
            .anyMatch(names::contains);
    if (isStated || accessesMemory || (onlyHoldsOps && !isInCpp)) {
      rows.row("effects", accesses(own));
    }
    if (accessesMemory) {
      names.add("AccessesMemory");
    }
  }

  /** Writes the traits that Settle's IR has, and the facts that go with them. */
  private void roles(Def op, Set<Def> traits, Set<String> names) {
    List<String> roles = new ArrayList<>();
    if (isFunction(op)) {
      roles.add("function");
      rows.row("signature", "");
    }
    List<Optional<Def>> parents = parents(traits);
    if (names.contains("IsTerminator")) {
      boolean returns =
          !parents.isEmpty()
              && op.dag("successors").isEmpty()
              && parents.stream().allMatch(parent -> parent.filter(OpRows::isFunction).isPresent());
      roles.add(returns ? "return" : "terminator");
    }
    Optional<String> callee = names.contains("CallOpInterface") ? callee(op) : Optional.empty();
    if (callee.isPresent()) {
      roles.add("call");
      rows.row("callee", callee.get());
    }
    if (names.contains("ConstantLike")
        && argument(op, "value").filter(OpRows::isRequired).isPresent()) {
      roles.add("constant");
    }
    if (names.contains("SymbolTable")) {
      roles.add("symbol_table");
    }
    if (names.contains("IsIsolatedFromAbove")) {
      roles.add("isolated");
    }
    rows.rowIfAny("is", String.join(" ", roles));
  }

  private static boolean isRequired(Def attribute) {
    return attribute.is("Attr")
        && !attribute.flag("isOptional")
        && attribute.text("defaultValue").isEmpty();
  }

  private static boolean isFunction(Def op) {
    return names(traits(op)).contains("FunctionOpInterface")
        && op.dag("regions").size() == 1
        && argument(op, "function_type")
            .filter(type -> type.simpleName("returnType").equals("FunctionType"))
            .isPresent();
  }

  /** C++ says what a call runs, but there is no doubt if it has one symbol and one operand list. */
  private static Optional<String> callee(Def op) {
    List<String> symbols = new ArrayList<>();
    int operandGroups = 0;
    for (Def.Named argument : op.dag("arguments")) {
      Def constraint = constraint(argument);
      operandGroups += constraint.is("TypeConstraint") ? 1 : 0;
      if (constraint.text("storageType").endsWith("SymbolRefAttr") && isRequired(constraint)) {
        symbols.add(argument.name());
      }
    }
    boolean isPlain = op.dag("regions").isEmpty() && op.dag("successors").isEmpty();
    return isPlain && symbols.size() == 1 && operandGroups <= 1
        ? Optional.of(symbols.get(0))
        : Optional.empty();
  }

  private static Optional<Def> argument(Def op, String name) {
    return op.dag("arguments").stream()
        .filter(argument -> argument.name().equals(name))
        .findFirst()
        .map(OpRows::constraint);
  }

  private List<Optional<Def>> parents(Set<Def> traits) {
    return parameters(traits, "HasParent").stream().map(this::opOfClass).toList();
  }

  private Optional<Def> opOfClass(String cppClass) {
    return Optional.ofNullable(byClass.get(Def.unqualified(cppClass)));
  }

  /** Returns the C++ classes in the brackets of a trait such as {@code HasParent<FuncOp>}. */
  private static List<String> parameters(Set<Def> traits, String name) {
    for (Def trait : traits) {
      String text = trait.text("trait");
      if (text.startsWith(name + "<") && text.contains(">")) {
        return List.of(text.substring(name.length() + 1, text.indexOf('>')).split(", ?", -1));
      }
    }
    return List.of();
  }

  private void typeRule(Def trait) {
    if (trait.is("AllTypesMatch")) {
      rows.row("same", String.join(" ", trait.texts("values")));
    } else if (trait.is("TypesMatchWith")) {
      rows.row("derive", trait.text("rhs")).field("from", trait.text("lhs"));
      rows.field("by", TypeFacts.steps(trait.text("transformer")));
    } else if (trait.is("ShapedTypeMatchesElementCountAndTypes")) {
      rows.row("derive", trait.text("elements")).field("from", trait.text("shaped"));
      rows.field("by", "elements");
    }
  }

  private void syntax(Def op, Set<Def> traits) {
    for (String terminator : parameters(traits, "SingleBlockImplicitTerminator")) {
      opOfClass(terminator).ifPresent(found -> rows.row("terminator", nameOf(found)));
    }
    Matcher byDefault =
        DEFAULT_DIALECT.matcher(op.text("extraClassDeclaration") + op.text("extraClassDefinition"));
    if (byDefault.find()) {
      rows.row("default-dialect", byDefault.group(1));
    }
    Def dialect = op.get("opDialect");
    if (dialect.dump().path(dialect.name()).path("usePropertiesForAttributes").asInt(1) == 0) {
      rows.row("no-properties", "");
    }
    if (op.dump().path(op.name()).path("assemblyFormat").isTextual()) {
      rows.rowIfAny("format", op.text("assemblyFormat"));
    }
    if (op.flag("hasCustomAssemblyFormat")) {
      rows.row("parser-in-cpp", "");
    }
  }
}
