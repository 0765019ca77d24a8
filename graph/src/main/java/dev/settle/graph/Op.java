package dev.settle.graph;

import dev.settle.lattice.device.DeviceSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An operation: it reads operands, defines results, and may hold regions or branch to blocks.
 * Compared by identity. {@link OpGraph#newOp} and {@link Builder} make ops.
 */
public final class Op implements IrNode {
  /** The attribute that holds an op's device. */
  public static final String DEVICE = "device";

  private static final Use[] NO_INPUTS = {};
  private static final Value.Result[] NO_RESULTS = {};

  private static final int COLUMN_BITS = 8;

  /** Where control may go from an op. Few have any, and with one field an op fits in 64 bytes. */
  private record Targets(List<Region> regions, List<Block> successors) {
    static final Targets NONE = new Targets(List.of(), List.of());
  }

  private final OpGraph graph;
  private final int id;
  private OpKind kind;

  /** The only result, or else an array of them. Most ops have one, and so save the array. */
  private final Object results;

  /** The only {@link Use}, or else an array of them. */
  private Object inputs;

  private Attributes attributes;

  /** A {@link Location}, or the name of the file that {@link #lineAndColumn} is in. */
  private Object place;

  private int lineAndColumn;
  private Targets targets = Targets.NONE;

  /** Kept up to date on every edit, since transfer functions ask for it on every visit. */
  private DeviceSet devices;

  @Nullable Block block;
  @Nullable Op previous;
  @Nullable Op next;

  Op(
      OpGraph graph,
      int id,
      OpKind kind,
      List<? extends Value> operands,
      List<? extends Type> resultTypes,
      Attributes attributes,
      Location location) {
    this.graph = graph;
    this.id = id;
    this.kind = kind;
    this.attributes = attributes;
    this.place = location;
    this.devices = graph.devicesNamedBy(attributes, DEVICE);
    this.inputs = usesOf(operands);
    this.results = resultsOf(resultTypes);
  }

  private Object resultsOf(List<? extends Type> types) {
    int count = types.size();
    if (count == 1) {
      return new Value.Result(this, 0, types.get(0));
    }
    Value.Result[] all = count == 0 ? NO_RESULTS : new Value.Result[count];
    for (int i = 0; i < count; i++) {
      all[i] = new Value.Result(this, i, types.get(i));
    }
    return all;
  }

  /** Returns the graph that this op belongs to. */
  @Override
  public OpGraph graph() {
    return graph;
  }

  /** Returns a number below {@link OpGraph#opIdBound} that no other op of the graph has. */
  public int id() {
    return id;
  }

  /** Returns what kind of op this is: its dialect's namespace, a dot, and its own name. */
  public String name() {
    return kind.name();
  }

  /** Returns what this op shares with all others of its name. */
  public OpKind kind() {
    return kind;
  }

  /**
   * Makes this an op that no dialect defines, though others of its name may be. It is for one that
   * does not fit its definition. This counts as an edit of the graph.
   */
  public void disown() {
    kind = kind.disowned();
    graph().invalidate();
  }

  /** Returns whether this op's dialect gives it {@code trait}. */
  public boolean has(Trait trait) {
    return kind.has(trait);
  }

  /** Returns whether one of the graph's dialects defines this op. */
  public boolean isRegistered() {
    return kind.isRegistered();
  }

  /** Returns whether {@link #name} is {@code name}. */
  public boolean is(String name) {
    return name().equals(name);
  }

  /** Returns whether this op returns from the function that directly holds it. */
  public boolean isReturn() {
    return has(Trait.RETURN) && block != null;
  }

  /** Returns the name of the model's node that this op stands for, taken from its location. */
  public Optional<String> nodeName() {
    return place instanceof Location.Named named ? Optional.of(named.name()) : Optional.empty();
  }

  /** Returns where the op came from. */
  public Location location() {
    return place instanceof String file
        ? new Location.Position(
            file, lineAndColumn >>> COLUMN_BITS, lineAndColumn & ((1 << COLUMN_BITS) - 1))
        : (Location) place;
  }

  /** Changes where the op is said to come from. */
  public void setLocation(Location newLocation) {
    place = newLocation;
  }

  /** Sets the location to a {@link Location.Position}, mostly with no object to hold it. */
  public void setPosition(String file, int line, int column) {
    boolean fits = column >>> COLUMN_BITS == 0 && line >>> (Integer.SIZE - COLUMN_BITS) == 0;
    place = fits ? file : new Location.Position(file, line, column);
    lineAndColumn = (line << COLUMN_BITS) | column;
  }

  /** Returns the number of operands. */
  public int operandCount() {
    return inputs instanceof Use ? 1 : ((Use[]) inputs).length;
  }

  /** Returns the value of one operand. */
  public Value operand(int index) {
    return input(index).value();
  }

  /** Returns a copy of the list of operand values. */
  public List<Value> operands() {
    List<Value> operands = new ArrayList<>(operandCount());
    for (int i = 0; i < operandCount(); i++) {
      operands.add(operand(i));
    }
    return operands;
  }

  /** Returns one operand as an edge, which can be pointed at another value. */
  public Use input(int index) {
    if (inputs instanceof Use only) {
      Objects.checkIndex(index, 1);
      return only;
    }
    return ((Use[]) inputs)[index];
  }

  /** Returns the operands as edges. */
  public List<Use> inputs() {
    return inputs instanceof Use only
        ? Collections.singletonList(only)
        : Collections.unmodifiableList(Arrays.asList((Use[]) inputs));
  }

  /** Replaces all operands. Their number may change. */
  public void setOperands(List<? extends Value> operands) {
    Object fresh = usesOf(operands);
    graph.edits().reshaped(this);
    for (int i = 0; i < operandCount(); i++) {
      input(i).unlink();
    }
    inputs = fresh;
    graph.edits().reshaped(this);
  }

  private Object usesOf(List<? extends Value> operands) {
    int count = operands.size();
    for (int i = 0; i < count; i++) {
      graph.requireOwn(operands.get(i));
    }
    if (count == 1) {
      return new Use(this, 0, operands.get(0));
    }
    Use[] uses = count == 0 ? NO_INPUTS : new Use[count];
    for (int i = 0; i < uses.length; i++) {
      uses[i] = new Use(this, i, operands.get(i));
    }
    return uses;
  }

  /** Returns the number of results, which never changes. */
  public int resultCount() {
    return results instanceof Value.Result ? 1 : ((Value.Result[]) results).length;
  }

  /** Returns one result. The ids of an op's results are consecutive. */
  public Value result(int index) {
    if (results instanceof Value.Result only) {
      Objects.checkIndex(index, 1);
      return only;
    }
    return ((Value.Result[]) results)[index];
  }

  /** Returns the results. */
  public List<Value> results() {
    return results instanceof Value.Result only
        ? Collections.singletonList(only)
        : Collections.unmodifiableList(Arrays.asList((Value.Result[]) results));
  }

  /** Returns the attributes. */
  public Attributes attributes() {
    return attributes;
  }

  /** Adds or replaces an attribute. */
  public void setAttribute(String key, Attribute value) {
    replaceAttributes(key, attributes.with(key, value));
  }

  /** Removes an attribute, if it is there. */
  public void removeAttribute(String key) {
    replaceAttributes(key, attributes.without(key));
  }

  /** Replaces all attributes. */
  public void setAttributes(Attributes replacement) {
    attributes = replacement;
    graph.edits().restructured(this);
    refreshDevices();
    if (block != null) {
      block.forgetSymbols();
    }
  }

  private void replaceAttributes(String key, Attributes replacement) {
    Attributes old = attributes;
    attributes = replacement;
    graph.edits().attributeChanged(this, key, old);
    if (key.equals(DEVICE)) {
      refreshDevices();
    } else if (key.equals(Func.SYMBOL_NAME) && block != null) {
      block.forgetSymbols();
    }
  }

  /** Returns the op's own {@code device} as written, even if it is empty. */
  public Optional<String> device() {
    return attributes.text(DEVICE);
  }

  /** Sets the op's {@code device}. */
  public void setDevice(String device) {
    setAttribute(DEVICE, Text.of(device));
  }

  /**
   * Returns the op's device in canonical form, as a set of at most one: its own non-empty {@code
   * device}, or else that of the {@link Trait#DEVICE_SCOPE} around it. {@link OpGraph#deviceNames}
   * has the names.
   */
  public DeviceSet devices() {
    return devices;
  }

  /** Returns the device that ops inside this op's regions get if they have none. */
  DeviceSet launchDevices() {
    if (has(Trait.DEVICE_SCOPE)) {
      return devices;
    }
    return block == null ? DeviceSet.EMPTY : block.launchDevices();
  }

  void refreshDevices() {
    DeviceSet own = graph.devicesNamedBy(attributes, DEVICE);
    devices = block == null ? own : own.orElse(block.launchDevices());
    graph.noteDevices(this);
    graph.edits().changed(this);
    if (!regions().isEmpty()) {
      DeviceSet inherited = launchDevices();
      regions().forEach(region -> region.inherit(inherited));
    }
  }

  /** Returns the regions. */
  public List<Region> regions() {
    return targets.regions();
  }

  /** Returns one region. */
  public Region region(int index) {
    return regions().get(index);
  }

  /** Returns the arguments of the first block of each region, in a new list. */
  public List<Value> regionArguments() {
    List<Value> arguments = new ArrayList<>();
    for (Region region : regions()) {
      if (!region.isEmpty()) {
        arguments.addAll(region.entry().arguments());
      }
    }
    return arguments;
  }

  /** Gives the op regions that belong to no op yet, after any that it has. */
  public void addRegions(List<Region> added) {
    Region[] all = regions().toArray(new Region[regions().size() + added.size()]);
    for (int i = regions().size(); i < all.length; i++) {
      all[i] = added.get(i - regions().size());
      all[i].attachTo(this);
    }
    targets = targetsOf(List.of(all), successors());
    graph.edits().restructured(this);
  }

  private static Targets targetsOf(List<Region> regions, List<Block> successors) {
    return regions.isEmpty() && successors.isEmpty()
        ? Targets.NONE
        : new Targets(regions, successors);
  }

  /** Gives the op a new region with no blocks, and returns it. */
  public Region addRegion() {
    Region region = graph.newRegion();
    addRegions(List.of(region));
    return region;
  }

  /** Returns the blocks that this op may branch to. */
  public List<Block> successors() {
    return targets.successors();
  }

  /** Replaces the blocks that this op may branch to. */
  public void setSuccessors(List<Block> blocks) {
    targets = targetsOf(regions(), List.copyOf(blocks));
    graph.edits().restructured(this);
  }

  /**
   * Returns the block that holds this op.
   *
   * @throws IllegalStateException for the graph's module, and for an op that is in no block
   */
  public Block block() {
    if (block == null) {
      throw new IllegalStateException(this + " is in no block");
    }
    return block;
  }

  /** Returns the op whose region holds this one. */
  public Optional<Op> parent() {
    return block == null ? Optional.empty() : block.parent();
  }

  /** Returns the op before this one in its block. */
  public Optional<Op> previous() {
    return Optional.ofNullable(previous);
  }

  /** Returns the op after this one in its block. */
  public Optional<Op> next() {
    return Optional.ofNullable(next);
  }

  /** Returns whether this op is {@code other} or lies inside it, at any depth. */
  public boolean isWithin(Op other) {
    Op op = this;
    while (op != null && op != other) {
      op = op.parent().orElse(null);
    }
    return op != null;
  }

  /** Returns this op and all inside it in text order, each op before those in its regions. */
  public List<Op> preOrder() {
    return Walk.preOrder(this);
  }

  /** Returns this op and all inside it in text order, each op after those in its regions. */
  public List<Op> postOrder() {
    return Walk.postOrder(this);
  }

  /** Puts this op just before {@code anchor}, taking it from wherever it was. */
  public void moveBefore(Op anchor) {
    anchor.block().insert(this, anchor);
  }

  /** Puts this op just after {@code anchor}, taking it from wherever it was. */
  public void moveAfter(Op anchor) {
    anchor.block().insert(this, anchor.next);
  }

  /**
   * Removes this op, and all inside it, from the graph.
   *
   * @throws IllegalStateException if an op that stays still uses one of its results
   */
  public void erase() {
    for (Value result : results()) {
      for (Use use : result.uses()) {
        if (!use.user().isWithin(this)) {
          throw new IllegalStateException("cannot erase " + this + ": " + use.user() + " uses it");
        }
      }
    }
    for (Op op : preOrder()) {
      op.setOperands(List.of());
      graph.forget(op);
    }
    if (block != null) {
      block.remove(this);
    }
  }

  /** Points the uses of each result at the value in the same position, and erases this op. */
  public void replaceWith(List<? extends Value> replacements) {
    if (replacements.size() != resultCount()) {
      throw new IllegalArgumentException(this + " has " + resultCount() + " results to replace");
    }
    for (Value result : results()) {
      result.replaceUsesWith(replacements.get(result.index()));
    }
    erase();
  }

  /** Returns whether {@link #erase} has removed this op. */
  public boolean isErased() {
    return !graph.containsVertex(this);
  }

  /** Names the op for a message: its kind, its node or first result, and its place in a file. */
  @Override
  public String toString() {
    Optional<String> label = nodeName().or(() -> attributes.text(Func.SYMBOL_NAME));
    if (label.isEmpty() && resultCount() > 0) {
      label = Optional.of(result(0).toString());
    }
    String where = location().position().map(position -> " at " + position).orElse("");
    return name() + label.map(text -> " '" + text + "'").orElse("") + where;
  }
}
