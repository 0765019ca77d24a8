package dev.settle.graph.mlir;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Builder;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The text being printed, and the phrases that the forms of many ops share. */
final class Output {
  private static final int CHUNK = 1 << 16;

  final Names names;
  private final Appendable sink;
  private final @Nullable LocationAliases locations;
  private final StringBuilder text = new StringBuilder();
  private final IdentityHashMap<Object, String> spellings = new IdentityHashMap<>();
  private int indent;

  Output(Names names, Appendable sink, boolean withLocations) {
    this.names = names;
    this.sink = sink;
    this.locations = withLocations ? new LocationAliases() : null;
  }

  Output add(Object piece) {
    text.append(piece);
    return this;
  }

  void indent(int levels) {
    indent += levels;
  }

  Output newLine() {
    if (text.length() > CHUNK) {
      flush();
    }
    text.append('\n');
    for (int i = 0; i < indent; i++) {
      text.append("  ");
    }
    return this;
  }

  /** Ends the last line, and adds the aliases that the ops' locations use. */
  void finishOps() {
    text.append('\n').append(locations == null ? "" : locations.definitions());
  }

  void flush() {
    try {
      sink.append(text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    text.setLength(0);
  }

  <T> Output commas(List<T> items, Consumer<T> print) {
    for (int i = 0; i < items.size(); i++) {
      text.append(i == 0 ? "" : ", ");
      print.accept(items.get(i));
    }
    return this;
  }

  /** Adds a type or a dictionary. Ops share them, so each is spelled once. */
  private Output shared(Object typeOrDictionary) {
    return add(spellings.computeIfAbsent(typeOrDictionary, Object::toString));
  }

  Output type(Type type) {
    return shared(type);
  }

  Output typesOf(List<Value> values) {
    return commas(values, value -> type(value.type()));
  }

  Output value(Value value) {
    return add(names.of(value));
  }

  Output values(List<Value> values) {
    return commas(values, this::value);
  }

  Output results(Op op) {
    names.appendResults(op, text);
    return add(op.resultCount() == 0 ? "" : " = ");
  }

  /** Adds {@code %a, %b : A, B}. */
  Output typedValues(List<Value> values) {
    return values(values).add(" : ").typesOf(values);
  }

  /** Adds a blank and the typed values, unless there are none. */
  Output optionalTypedValues(List<Value> values) {
    return values.isEmpty() ? this : add(" ").typedValues(values);
  }

  /** Adds {@code %a: A}. */
  Output parameter(Value argument) {
    return value(argument).add(": ").type(argument.type());
  }

  /** Adds {@code (A, B) -> R}. */
  Output signature(List<Value> inputs, List<Value> results) {
    return add("(").typesOf(inputs).add(")").arrow(Builder.typesOf(results));
  }

  /** Adds {@code -> R}, with parentheses unless one type will do without. */
  Output arrow(List<Type> results) {
    if (results.size() == 1 && !(results.get(0) instanceof Type.Signature)) {
      return add(" -> ").type(results.get(0));
    }
    return add(" -> (").commas(results, this::type).add(")");
  }

  /** Adds a blank and the dictionary, unless it is empty. */
  Output dictionary(Attributes attributes) {
    return attributes.isEmpty() ? this : add(" ").shared(attributes);
  }

  /** Adds the op's attributes, other than those that its custom form has {@code said}. */
  Output otherAttributes(Op op, String... said) {
    return dictionary(without(op.attributes(), said));
  }

  /** As {@link #otherAttributes}, after the keyword {@code attributes}. */
  Output keywordAttributes(Op op, String... said) {
    Attributes rest = without(op.attributes(), said);
    return rest.isEmpty() ? this : add(" attributes").dictionary(rest);
  }

  private static Attributes without(Attributes attributes, String... names) {
    Attributes rest = attributes;
    for (String name : names) {
      rest = rest.has(name) ? rest.without(name) : rest;
    }
    return rest;
  }

  /** Adds an attribute that the op is known to have. */
  Output attribute(Op op, String name) {
    Attribute value = op.attributes().get(name).orElseThrow();
    return add(value);
  }

  boolean showsLocations() {
    return locations != null;
  }

  Output location(Location location) {
    if (locations != null) {
      locations.append(location, text.append(" loc("));
      text.append(')');
    }
    return this;
  }

  Output locationOf(Value argument) {
    return location(((Value.Argument) argument).location());
  }
}
