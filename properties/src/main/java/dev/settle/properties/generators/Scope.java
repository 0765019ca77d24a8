package dev.settle.properties.generators;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpBuilder;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A place in a random graph, with the values that are visible there and the choices of one {@link
 * OpMaker}. Choices shrink towards zero, so list the simplest option first.
 */
public final class Scope {
  private static final int MOST_NESTED_STATEMENTS = 4;

  /** The second and third are one device. */
  private static final List<String> DEVICES =
      List.of("/device:CPU:0", "/device:GPU:0", "/gpu:0", "/device:GPU:1", "/job:ps/task:0");

  final Draft draft;
  private final Tape tape;
  private final Builder builder;
  private final Supplier<List<Value>> visible;

  Scope(Draft draft, Tape tape, Builder builder, Supplier<List<Value>> visible) {
    this.draft = draft;
    this.tape = tape;
    this.builder = builder;
    this.visible = visible;
  }

  /** Returns a number from 0 up to, but not including, {@code bound}. */
  public int choose(int bound) {
    return tape.choose(bound);
  }

  /** Returns true once in so many times. */
  public boolean oneIn(int times) {
    return choose(times) == 1 % times;
  }

  /** Returns one of the options. */
  public <T> T oneOf(List<T> options) {
    return options.get(choose(options.size()));
  }

  /** Returns one of a few device names. */
  public String device() {
    return oneOf(DEVICES);
  }

  /** Returns one of the generator's types. */
  public Type type() {
    return oneOf(draft.vocabulary.types());
  }

  /** Returns up to {@code most} of the generator's types. */
  public List<Type> types(int most) {
    return Stream.generate(this::type).limit(choose(most + 1)).toList();
  }

  /** Returns a visible value of a type, after adding an op that makes one if there is none. */
  public Value value(Type type) {
    return existing(type).orElseGet(() -> Sources.add(this, type));
  }

  /** Returns a {@link #value} of each type. */
  public List<Value> values(List<Type> types) {
    return types.stream().map(this::value).toList();
  }

  Optional<Value> existing(Type type) {
    List<Value> candidates = visible.get().stream().filter(one -> one.type().equals(type)).toList();
    return candidates.isEmpty() ? Optional.empty() : Optional.of(draft.pickValue(tape, candidates));
  }

  Optional<Op> pick(List<Op> candidates) {
    return candidates.isEmpty() ? Optional.empty() : Optional.of(draft.pickOp(tape, candidates));
  }

  /** Returns the builder that adds ops here. */
  public Builder builder() {
    return builder;
  }

  /** Starts an op, which is sometimes given a device. */
  public OpBuilder op(String name, Value... operands) {
    return op(name, List.of(operands));
  }

  /** Starts an op, which is sometimes given a device. */
  public OpBuilder op(String name, List<Value> operands) {
    OpBuilder op = builder.op(name, operands);
    return oneIn(3) ? op.on(device()) : op;
  }

  /** Returns what fills a region with random ops, and ends it by yielding values of some types. */
  public Consumer<Builder> body(String terminator, List<Type> yielded) {
    return region -> inside(region).fill().end(terminator, yielded);
  }

  /** Returns the scope at the end of a block that this place dominates. */
  public Scope inside(Builder block) {
    List<Value> outer = new ArrayList<>(visible.get());
    outer.removeIf(value -> value.type().isControl());
    return atEnd(block, outer);
  }

  /** Returns the scope at the end of a block that sees only its own values and {@code outer}. */
  Scope atEnd(Builder block, List<Value> outer) {
    return new Scope(
        draft,
        tape,
        block,
        () -> {
          List<Value> values = new ArrayList<>(outer);
          values.addAll(block.block().arguments());
          block.block().forEach(op -> values.addAll(op.results()));
          return values;
        });
  }

  /** Adds a few random ops here, and returns this scope. */
  public Scope fill() {
    return fill(0, MOST_NESTED_STATEMENTS, draft.vocabulary::addAny);
  }

  Scope fill(int least, int most, OpMaker maker) {
    draft.credit(tape);
    for (Tape statement : tape.block(least, most)) {
      maker.addTo(new Scope(draft, statement, builder, visible));
      draft.credit(statement);
    }
    return this;
  }

  /** Adds a terminator whose operands are values of the given types. */
  public void end(String terminator, List<Type> types) {
    builder.op(terminator, values(types)).build();
  }

  /** Returns a function of the given type: a new one, or any other, which may mean recursion. */
  public Attribute.Symbol callee(List<Type> arguments, List<Type> results) {
    return Functions.ofType(this, Type.function(arguments, results));
  }
}
