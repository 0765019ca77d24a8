package dev.settle.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One op that a {@link Builder} is about to add. */
public final class OpBuilder {
  private final Builder place;
  private final String name;
  private final List<Value> operands;
  private final Map<String, Attribute> attributes = new TreeMap<>();
  private final List<Region> regions = new ArrayList<>();
  private List<Block> successors = List.of();
  private Location location = Location.UNKNOWN;

  OpBuilder(Builder place, String name, List<? extends Value> operands) {
    this.place = place;
    this.name = name;
    this.operands = List.copyOf(operands);
  }

  /** Sets the op's device. */
  public OpBuilder on(String device) {
    return with(Op.DEVICE, Text.of(device));
  }

  /** Sets an attribute. */
  public OpBuilder with(String key, Attribute value) {
    attributes.put(key, value);
    return this;
  }

  /** Sets each of the given attributes. */
  public OpBuilder with(Attributes all) {
    attributes.putAll(all.toMap());
    return this;
  }

  /** Sets the op's location. */
  public OpBuilder at(Location where) {
    location = where;
    return this;
  }

  /** Gives the op a node name, so that its results are called {@code name:0} and so on. */
  public OpBuilder named(String node) {
    return at(new Location.Named(node, location));
  }

  /** Sets the blocks that the op may branch to. */
  public OpBuilder to(Block... blocks) {
    successors = List.of(blocks);
    return this;
  }

  /** Adds a region whose first block has no arguments, and lets {@code body} fill it. */
  public OpBuilder region(Consumer<Builder> body) {
    return region(List.of(), body);
  }

  /** Adds a region whose first block takes {@code arguments}, and lets {@code body} fill it. */
  public OpBuilder region(List<Type> arguments, Consumer<Builder> body) {
    Region region = place.block().graph().newRegion();
    regions.add(region);
    body.accept(Builder.newBlock(region, arguments));
    return this;
  }

  /** Adds the op with one result of type {@link Builder#TENSOR}, and returns that result. */
  public Value value() {
    return value(Builder.TENSOR);
  }

  /** Adds the op with one result of the given type, and returns that result. */
  public Value value(Type type) {
    return build(type).result(0);
  }

  /**
   * Adds the op with one more region, moves {@code ops} into it, and returns the op.
   *
   * @param terminator the kind of op that ends the region
   * @param yielded what the terminator gives, as the op's first results. Their uses outside the op
   *     get those results.
   * @param otherResults the types of any further results, such as a control
   */
  public Op around(List<Op> ops, String terminator, List<Value> yielded, Type... otherResults) {
    List<Type> types = new ArrayList<>(Builder.typesOf(yielded));
    types.addAll(List.of(otherResults));
    Op holder = build(types);
    Builder body = Builder.atEnd(holder.addRegion().addBlock());
    ops.forEach(body::insert);
    for (int i = 0; i < yielded.size(); i++) {
      yielded.get(i).replaceUsesWith(holder.result(i), use -> !use.user().isWithin(holder));
    }
    body.op(terminator, yielded).at(location).build();
    return holder;
  }

  /** Adds the op with results of the given types, and returns it. */
  public Op build(Type... resultTypes) {
    return build(List.of(resultTypes));
  }

  /** Adds the op with results of the given types, and returns it. */
  public Op build(List<? extends Type> resultTypes) {
    OpGraph graph = place.block().graph();
    Op op = graph.newOp(name, operands, resultTypes, Attributes.of(attributes), location);
    op.addRegions(regions);
    op.setSuccessors(successors);
    return place.insert(op);
  }
}
