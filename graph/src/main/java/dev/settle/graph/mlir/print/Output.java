package dev.settle.graph.mlir.print;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.Verifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The text being printed, and the phrases that the forms of many ops share. */
final class Output implements OpPrinter {
  private static final int CHUNK = 1 << 16;

  private final FilePrinter ops;
  private final Names names;
  private final Appendable sink;
  private final @Nullable LocationAliases locations;
  private final StringBuilder text = new StringBuilder();
  private final IdentityHashMap<Object, String> spellings = new IdentityHashMap<>();
  private final TextCache cache;
  private int indent;
  private boolean isRehearsing;

  Output(FilePrinter ops, Names names, Appendable sink, boolean withLocations) {
    this.ops = ops;
    this.names = names;
    this.sink = sink;
    this.cache = new TextCache(names, text);
    this.locations = withLocations ? new LocationAliases() : null;
  }

  @Override
  public Output add(Object piece) {
    text.append(piece);
    return this;
  }

  Output add(String piece) {
    text.append(piece);
    return this;
  }

  Output add(char piece) {
    text.append(piece);
    return this;
  }

  int indentation() {
    return indent;
  }

  @Override
  public Output indent(int levels) {
    indent += levels;
    return this;
  }

  @Override
  public Output newLine() {
    cache.discard();
    if (text.length() > CHUNK && !isRehearsing) {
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

  /** Adds whole lines that another printer has made. */
  void addLines(String lines) {
    flush();
    write(lines);
  }

  void flush() {
    write(text);
    text.setLength(0);
  }

  private void write(CharSequence piece) {
    try {
      sink.append(piece);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public <T> Output commas(List<T> items, Consumer<T> print) {
    for (int i = 0; i < items.size(); i++) {
      separate(i);
      print.accept(items.get(i));
    }
    return this;
  }

  private void separate(int index) {
    if (index > 0) {
      text.append(", ");
    }
  }

  /** Adds a type or a dictionary. Ops share them, so each is spelled once. */
  private Output shared(Object typeOrDictionary) {
    String spelling = spellings.get(typeOrDictionary);
    if (spelling == null) {
      spelling = typeOrDictionary.toString();
      spellings.put(typeOrDictionary, spelling);
    }
    return add(spelling);
  }

  @Override
  public Output type(Type type) {
    return shared(type);
  }

  @Override
  public Output typesOf(List<Value> values) {
    for (int i = 0; i < values.size(); i++) {
      separate(i);
      type(values.get(i).type());
    }
    return this;
  }

  @Override
  public Output value(Value value) {
    String name = names.of(value);
    cache.note(value, name);
    return add(name);
  }

  @Override
  public Output values(List<Value> values) {
    for (int i = 0; i < values.size(); i++) {
      separate(i);
      value(values.get(i));
    }
    return this;
  }

  Output results(Op op) {
    names.appendResults(op, text);
    return op.resultCount() == 0 ? this : add(" = ");
  }

  @Override
  public Output typedValues(List<Value> values) {
    return values(values).add(" : ").typesOf(values);
  }

  @Override
  public Output optionalTypedValues(List<Value> values) {
    return values.isEmpty() ? this : add(" ").typedValues(values);
  }

  @Override
  public Output parameter(Value argument) {
    return value(argument).add(": ").type(argument.type());
  }

  @Override
  public Output signature(List<Value> inputs, List<Value> results) {
    add('(').typesOf(inputs);
    if (results.size() == 1 && standsAlone(results.get(0).type())) {
      return add(") -> ").typesOf(results);
    }
    return add(") -> (").typesOf(results).add(')');
  }

  @Override
  public Output arrow(List<Type> results) {
    if (results.size() == 1 && standsAlone(results.get(0))) {
      return add(" -> ").type(results.get(0));
    }
    return add(" -> (").commas(results, this::type).add(")");
  }

  /** Returns whether a function's only result needs no parentheses. */
  private static boolean standsAlone(Type result) {
    return !(result instanceof Type.Signature);
  }

  @Override
  public Output dictionary(Attributes attributes) {
    return attributes.isEmpty() ? this : add(' ').shared(attributes);
  }

  @Override
  public Output otherAttributes(Op op, String... said) {
    return dictionary(without(op.attributes(), said));
  }

  @Override
  public Output keywordAttributes(Op op, String... said) {
    Attributes rest = without(op.attributes(), said);
    return rest.isEmpty() ? this : add(" attributes").dictionary(rest);
  }

  private static Attributes without(Attributes attributes, String... names) {
    Attributes rest = attributes;
    for (String name : names) {
      rest = rest.without(name);
    }
    return rest;
  }

  @Override
  public Output attribute(Op op, String name) {
    Attribute value = op.attributes().get(name).orElseThrow();
    return add(value);
  }

  @Override
  public boolean showsLocations() {
    return locations != null;
  }

  Output location(Location location) {
    if (locations != null) {
      locations.append(location, text.append(" loc("));
      text.append(')');
    }
    return this;
  }

  @Override
  public Output locationOf(Value argument) {
    return location(((Value.Argument) argument).location());
  }

  @Override
  public Output label(Block block) {
    String label = names.of(block);
    cache.note(block, label);
    return add(label);
  }

  @Override
  public Output region(Region region) {
    return region(region, true, true);
  }

  @Override
  public Output body(Region region) {
    return region(region, false, true);
  }

  @Override
  public Output bodyWithImpliedEnd(Region region) {
    return region(region, false, !hasImpliedEnd(region));
  }

  @Override
  public Output generic(Op op) {
    ops.generic(op);
    return this;
  }

  private Output region(Region region, boolean withEntryLabel, boolean withTerminator) {
    if (isRehearsing) {
      return add("{}");
    }
    ops.region(region, withEntryLabel, withTerminator);
    return this;
  }

  @Override
  public Optional<String> rehearse(BooleanSupplier print) {
    cache.discard();
    int start = text.length();
    int outerIndent = indent;
    boolean wasRehearsing = isRehearsing;
    isRehearsing = true;
    try {
      return print.getAsBoolean() ? Optional.of(text.substring(start)) : Optional.empty();
    } finally {
      text.setLength(start);
      indent = outerIndent;
      isRehearsing = wasRehearsing;
    }
  }

  @Override
  public boolean repeatable(Op op, BooleanSupplier print) {
    if (!TextCache.suits(op)) {
      return print.getAsBoolean();
    }
    if (cache.repeat(op)) {
      return true;
    }
    cache.startRecording(op);
    boolean printed = print.getAsBoolean();
    if (printed) {
      cache.finishRecording();
    } else {
      cache.discard();
    }
    return printed;
  }

  private boolean hasImpliedEnd(Region region) {
    Op last = region.entry().last().orElseThrow();
    return last.operandCount() == 0
        && last.attributes().isEmpty()
        && last.regions().isEmpty()
        && Verifier.isWellFormed(last)
        && !(showsLocations() && !last.location().equals(region.owner().location()));
  }
}
