package dev.settle.graph;

import dev.settle.lattice.device.DeviceSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A value in SSA form: the result of an op or the argument of a block. Compared by identity. */
public abstract sealed class Value implements IrNode {
  private final int id;
  private final int index;
  private Type type;
  private @Nullable String name;

  /** Stands for the name {@code %number} unless negative, which saves a string for most values. */
  private int number = -1;

  @Nullable Use firstUse;

  private Value(OpGraph graph, int index, Type type) {
    this.id = graph.newValueId();
    this.index = index;
    this.type = type;
  }

  /** Returns a number below {@link OpGraph#valueIdBound} that no other value of the graph has. */
  public final int id() {
    return id;
  }

  /** Returns the position among the op's results or the block's arguments. */
  public final int index() {
    return index;
  }

  /** Returns the type. */
  public final Type type() {
    return type;
  }

  /** Returns whether this is a handle to mutable state, or a tensor of them, by its dialect. */
  public final boolean isResource() {
    return type.element() instanceof Type.Named named && graph().isResource(named);
  }

  /** Changes the type. */
  public final void setType(Type newType) {
    type = newType;
    graph().edits().changed(this);
  }

  /** Returns the name that the value has in its file, such as {@code %3#1} or {@code Relu:0}. */
  public Optional<String> name() {
    return number < 0 ? Optional.ofNullable(name) : Optional.of("%" + number);
  }

  /** Gives the value a name. Names are for people: they need not be unique. */
  public final void setName(String newName) {
    name = newName;
    number = -1;
  }

  /** Gives the value the name {@code %number}. The number must not be negative. */
  public final void setName(int newNumber) {
    name = null;
    number = newNumber;
  }

  final void takeNameOf(Value other) {
    name = other.name;
    number = other.number;
  }

  /** Returns the graph that this value belongs to. */
  @Override
  public abstract OpGraph graph();

  /** Returns the op that defines this result, or that holds this argument's block. */
  public abstract Op owner();

  /** Returns the block that defines this value: that of a result's op, or an argument's own. */
  public abstract Block block();

  /** Returns the op that this value is a result of, or nothing for a block argument. */
  public final Optional<Op> definingOp() {
    return this instanceof Result ? Optional.of(owner()) : Optional.empty();
  }

  /** Returns the device of a result's op, or that which a function gives its argument. */
  public abstract DeviceSet devices();

  /** Returns whether any op reads this value. */
  public final boolean hasUses() {
    return firstUse != null;
  }

  /** Returns the value's use, if it has exactly one. */
  public final Optional<Use> onlyUse() {
    return Optional.ofNullable(firstUse).filter(use -> use.next == null);
  }

  /** Returns the uses, newest first. The list is a copy, so the graph may be edited meanwhile. */
  public final List<Use> uses() {
    List<Use> uses = new ArrayList<>();
    for (Use use = firstUse; use != null; use = use.next) {
      uses.add(use);
    }
    return uses;
  }

  /** Points every use of this value at {@code replacement}. */
  public final void replaceUsesWith(Value replacement) {
    replaceUsesWith(replacement, use -> true);
  }

  /** Points the uses of this value that {@code which} accepts at {@code replacement}. */
  public final void replaceUsesWith(Value replacement, Predicate<Use> which) {
    for (Use use : uses()) {
      if (which.test(use)) {
        use.set(replacement);
      }
    }
  }

  @Override
  public final String toString() {
    Optional<String> given = name();
    return given.isPresent() ? given.get() : "%" + id;
  }

  /** The result of an op. */
  public static final class Result extends Value {
    private final Op op;

    Result(Op op, int index, Type type) {
      super(op.graph(), index, type);
      this.op = op;
    }

    @Override
    public OpGraph graph() {
      return op.graph();
    }

    @Override
    public Block block() {
      return owner().block();
    }

    @Override
    public Op owner() {
      return op;
    }

    @Override
    public DeviceSet devices() {
      return op.devices();
    }

    /** Falls back on the op's node name: {@code x:0} or {@code ^x}. */
    @Override
    public Optional<String> name() {
      Optional<String> own = super.name();
      if (own.isPresent()) {
        return own;
      }
      return op.nodeName().map(node -> type().isControl() ? "^" + node : node + ":" + index());
    }
  }

  /** The argument of a block. */
  public static final class Argument extends Value {
    private final Block block;
    private Location location;

    Argument(Block block, int index, Type type, Location location) {
      super(block.graph(), index, type);
      this.block = block;
      this.location = location;
    }

    @Override
    public Block block() {
      return block;
    }

    /** Returns where the argument came from. */
    public Location location() {
      return location;
    }

    /** Changes where the argument is said to come from. */
    public void setLocation(Location newLocation) {
      location = newLocation;
    }

    /** Returns the function that takes this argument, if its block is a function's entry. */
    public Optional<Func> function() {
      return block.isEntry() ? Func.of(owner()) : Optional.empty();
    }

    /** Returns the attributes of a function's argument. Other arguments have none. */
    public Attributes attributes() {
      return function().map(f -> f.argumentAttributes(index())).orElse(Attributes.EMPTY);
    }

    @Override
    public OpGraph graph() {
      return block.graph();
    }

    @Override
    public Op owner() {
      return block.owner();
    }

    @Override
    public DeviceSet devices() {
      return graph().devicesOfPort(attributes());
    }
  }
}
