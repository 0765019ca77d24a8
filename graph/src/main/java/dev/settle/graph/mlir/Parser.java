package dev.settle.graph.mlir;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Location;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** The readers of one file, and the phrases that the forms of many ops share. */
final class Parser {
  /** Two dictionaries, compared by identity since equal spellings share one. */
  private record Union(Attributes first, Attributes second) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(Object other) {
      return other instanceof Union that && first == that.first && second == that.second;
    }

    @Override
    public int hashCode() {
      return 31 * System.identityHashCode(first) + System.identityHashCode(second);
    }
  }

  final OpGraph graph = new OpGraph();
  final Scanner in;
  final TypeReader types;
  final AttributeReader attributes;
  final ValueScope values;
  final RegionReader regions;
  final OpReader ops;
  private final Map<Union, Attributes> unions = new HashMap<>();

  Parser(Source source) {
    in = new Scanner(source);
    Aliases aliases = new Aliases(in);
    types = new TypeReader(in, aliases);
    attributes = new AttributeReader(in, aliases, types);
    values = new ValueScope(source, graph);
    regions = new RegionReader(this, in, graph);
    ops = new OpReader(this, in, graph);
  }

  /** Reads {@code %name} or {@code %name#3}, and returns its offset. */
  int reference() {
    int end = in.nameEnd('%', "a value");
    int start = in.offset();
    in.moveTo(in.source.at(end) == '#' ? in.source.digitsEnd(end + 1) : end);
    return start;
  }

  /** Reads an operand whose type comes later. */
  void operand(Draft op) {
    op.operands.add(reference());
  }

  /** Reads an operand whose type goes without saying. */
  void operand(Draft op, Type type) {
    operand(op);
    op.typeRest(type);
  }

  /** Reads any number of operands, with commas between them. */
  void operands(Draft op) {
    for (boolean more = in.peek() == '%'; more; more = in.accept(',')) {
      operand(op);
    }
  }

  /** Reads {@code (%a, %b)}. */
  void parenthesizedOperands(Draft op) {
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      operand(op);
    }
  }

  /** Reads {@code %a, %b : A, B}, if an operand is next. */
  void typedOperands(Draft op) {
    if (in.peek() == '%') {
      operands(op);
      in.expect(':');
      typeOperands(op, types.list());
    }
  }

  /** Gives one type to each operand that has none yet. */
  void typeOperands(Draft op, List<Type> given) {
    if (given.size() != op.untyped()) {
      throw in.source.error(
          op.offset,
          "'%s' has the wrong number of operand types: %d, not %d"
              .formatted(op.name, given.size(), op.untyped()));
    }
    for (int i = 0; i < given.size(); i++) {
      op.operandTypes.add(given.get(i));
    }
  }

  /** Reads {@code : (A, B) -> R}, which types the operands and the results. */
  void signature(Draft op) {
    in.expect(':');
    Type.Signature signature = types.signature();
    typeOperands(op, signature.inputs().castToList());
    op.resultTypes = signature.results().castToList();
  }

  Type colonType() {
    in.expect(':');
    return types.type();
  }

  /** Reads a dictionary, if one is next, and adds it to the op's attributes. */
  void dictionary(Draft op) {
    int start = in.next();
    if (in.peek() != '{' || in.source.has(start, "{-#")) {
      return;
    }
    Attributes more = attributes.dictionary();
    if (op.attributes.isEmpty()) {
      op.attributes = more;
    } else {
      Union both = new Union(op.attributes, more);
      op.attributes = unions.computeIfAbsent(both, unused -> unite(both, start));
    }
  }

  private Attributes unite(Union both, int offset) {
    SortedMap<String, Attribute> entries = both.first().toMap();
    for (Map.Entry<String, Attribute> entry : both.second().toMap().entrySet()) {
      Attribute earlier = entries.put(entry.getKey(), entry.getValue());
      if (earlier != null && !earlier.equals(entry.getValue())) {
        throw in.source.error(
            offset, "the attribute " + Source.quote(entry.getKey()) + " is given twice");
      }
    }
    return Attributes.of(entries);
  }

  /** Reads {@code attributes {...}}, if it is next. */
  void keywordDictionary(Draft op) {
    if (in.accept("attributes")) {
      if (in.peek() != '{') {
        throw in.expected("'{'");
      }
      dictionary(op);
    }
  }

  /** Reads the name of a block's argument, which is an {@code index} unless it is given a type. */
  Parameter parameter() {
    Location position = in.position();
    int offset = in.offset();
    in.moveTo(in.nameEnd('%', "the name of an argument"));
    return new Parameter(offset, position, Types.INDEX, null);
  }

  /** Reads {@code %name: T}. */
  Parameter typedParameter() {
    return parameter().withType(colonType());
  }
}
