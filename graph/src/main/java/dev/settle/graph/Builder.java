package dev.settle.graph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds ops at one place in a graph, so that code reads like the graph that it builds.
 *
 * <pre>{@code
 * Builder main = Builder.function(graph, "main", Builder.TENSOR);
 * Value y = main.op("my.relu", main.argument(0)).on("/gpu:0").value();
 * main.returns(main.op("my.add", y, y).value());
 * }</pre>
 */
public final class Builder {
  /** The type that a result has unless another is given: {@code tensor<f32>}. */
  public static final Type TENSOR = Type.tensor(Types.F32);

  private final Block block;
  private final @Nullable Op before;

  private Builder(Block block, @Nullable Op before) {
    this.block = block;
    this.before = before;
  }

  /** Returns a builder that adds ops at the end of {@code block}. */
  public static Builder atEnd(Block block) {
    return new Builder(block, null);
  }

  /** Returns a builder that adds ops just before {@code op}. */
  public static Builder before(Op op) {
    return new Builder(op.block(), op);
  }

  /** Returns a builder that adds ops after {@code op}, in the order in which they are built. */
  public static Builder after(Op op) {
    return new Builder(op.block(), op.next);
  }

  /** Adds a public function to the graph, and returns a builder for its body. */
  public static Builder function(OpGraph graph, String name, Type... arguments) {
    Op function =
        atEnd(graph.body())
            .op(Dialects.standardOp(Trait.FUNCTION))
            .with(Func.SYMBOL_NAME, Text.of(name))
            .with(Func.TYPE, new Attribute.OfType(Type.function(List.of(arguments), List.of())))
            .build();
    return newBlock(function.addRegion(), List.of(arguments));
  }

  /** Adds a function that only this graph can call, and returns a builder for its body. */
  public static Builder privateFunction(OpGraph graph, String name, Type... arguments) {
    Builder body = function(graph, name, arguments);
    body.block.owner().setAttribute(Func.VISIBILITY, Text.of("private"));
    return body;
  }

  static Builder newBlock(Region region, List<Type> arguments) {
    Block block = region.addBlock();
    arguments.forEach(block::addArgument);
    return atEnd(block);
  }

  /** Adds a block to the region that holds this one, and returns a builder for it. */
  public Builder newBlock(Type... arguments) {
    return newBlock(block.region(), List.of(arguments));
  }

  /** Returns the block that gets the ops. */
  public Block block() {
    return block;
  }

  /** Returns one of the block's arguments. */
  public Value argument(int index) {
    return block.argument(index);
  }

  /** Starts an op. It is added when {@link OpBuilder#value} or {@link OpBuilder#build} ends it. */
  public OpBuilder op(String name, Value... operands) {
    return op(name, List.of(operands));
  }

  /** Starts an op, as {@link #op(String, Value...)} does. */
  public OpBuilder op(String name, List<? extends Value> operands) {
    return new OpBuilder(this, name, operands);
  }

  /** Starts a call of the function named {@code callee}. */
  public OpBuilder call(String callee, Value... operands) {
    return op(Dialects.standardOp(Trait.CALL), operands)
        .with("callee", new Attribute.Symbol(callee));
  }

  /** Adds a constant of an integer type or {@code index}, and returns its value. */
  public Value constant(long value, Type type) {
    Attribute number = type.equals(Types.I1) ? Attribute.of(value != 0) : Attribute.of(value, type);
    return op(Dialects.standardOp(Trait.CONSTANT)).with("value", number).value(type);
  }

  /** Adds a return, and sets the function's result types to match it. */
  public Op returns(Value... values) {
    Op exit = op(Dialects.standardOp(Trait.RETURN), values).build();
    Func function = new Func(block.owner());
    Type type = Type.function(typesOf(function.arguments()), typesOf(exit.operands()));
    function.op().setAttribute(Func.TYPE, new Attribute.OfType(type));
    return exit;
  }

  /** Puts an existing op here, taking it from wherever it was, and returns it. */
  public Op insert(Op op) {
    block.insert(op, before);
    return op;
  }

  /** Puts a copy of {@code op}, and of all inside it, here. It reads the same outer values. */
  public Op copy(Op op) {
    return copy(List.of(op), new HashMap<>()).get(0);
  }

  /**
   * Puts copies of {@code ops} here, and returns them. The ops may belong to another graph.
   *
   * @param values what the copies read in place of values that are defined elsewhere. It gains the
   *     copy of each value that the ops define.
   * @throws IllegalArgumentException if a copy would read a value of another graph
   */
  public List<Op> copy(List<Op> ops, Map<Value, Value> values) {
    List<Op> copies = new Copier(block.graph(), values).copy(ops);
    copies.forEach(this::insert);
    return copies;
  }

  /** Returns the type of each value. */
  public static List<Type> typesOf(List<? extends Value> values) {
    return values.stream().map(Value::type).toList();
  }
}
