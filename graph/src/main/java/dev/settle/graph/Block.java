package dev.settle.graph;

import dev.settle.lattice.device.DeviceSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A sequence of ops that takes arguments. Compared by identity. */
public final class Block implements IrNode, Iterable<Op> {
  private final OpGraph graph;
  private final int id;
  private final List<Value.Argument> arguments = new ArrayList<>(0);
  @Nullable Region region;
  @Nullable Op first;
  private @Nullable Op last;

  /** The named ops of a module's block, found on the first look-up. */
  private volatile @Nullable Map<String, Op> symbols;

  Block(OpGraph graph, int id) {
    this.graph = graph;
    this.id = id;
  }

  /** Returns the graph that this block belongs to. */
  @Override
  public OpGraph graph() {
    return graph;
  }

  /** Returns a number below {@link OpGraph#blockIdBound} that no other block of the graph has. */
  public int id() {
    return id;
  }

  /**
   * Returns the region that holds this block.
   *
   * @throws IllegalStateException if it is in none yet
   */
  public Region region() {
    if (region == null) {
      throw new IllegalStateException("the block is in no region");
    }
    return region;
  }

  /** Returns the op whose region holds this block. */
  public Op owner() {
    return region().owner();
  }

  Optional<Op> parent() {
    return Optional.ofNullable(region == null ? null : region.owner);
  }

  /** Returns whether this is the first block of its region. */
  public boolean isEntry() {
    return region != null && region.entry() == this;
  }

  /** Returns the arguments. */
  public List<Value> arguments() {
    return Collections.unmodifiableList(arguments);
  }

  /** Returns one argument. */
  public Value.Argument argument(int index) {
    return arguments.get(index);
  }

  /** Appends an argument and returns it. */
  public Value.Argument addArgument(Type type) {
    Value.Argument argument = new Value.Argument(this, arguments.size(), type, Location.UNKNOWN);
    arguments.add(argument);
    graph.edits().changed(argument);
    return argument;
  }

  /** Returns the first op. */
  public Optional<Op> first() {
    return Optional.ofNullable(first);
  }

  /** Returns the last op, which in most blocks is the terminator. */
  public Optional<Op> last() {
    return Optional.ofNullable(last);
  }

  /** Returns a copy of the list of ops, so the block may be edited meanwhile. */
  public List<Op> ops() {
    List<Op> ops = new ArrayList<>();
    for (Op op = first; op != null; op = op.next) {
      ops.add(op);
    }
    return ops;
  }

  /** Iterates over the ops without a copy. Only the current op may be moved or erased meanwhile. */
  @Override
  public Iterator<Op> iterator() {
    return new Iterator<>() {
      private @Nullable Op ahead = first;

      @Override
      public boolean hasNext() {
        return ahead != null;
      }

      @Override
      public Op next() {
        Op op = ahead;
        if (op == null) {
          throw new NoSuchElementException();
        }
        ahead = op.next;
        return op;
      }
    };
  }

  /** Puts {@code op} last in this block, taking it from wherever it was. */
  public void append(Op op) {
    insert(op, null);
  }

  /** Puts {@code op} first in this block, taking it from wherever it was. */
  public void prepend(Op op) {
    insert(op, first);
  }

  void insert(Op op, @Nullable Op before) {
    if (!graph.containsVertex(op)) {
      throw new IllegalArgumentException(op + " is erased or belongs to another graph");
    }
    if (!op.regions().isEmpty() && parent().filter(holder -> holder.isWithin(op)).isPresent()) {
      throw new IllegalArgumentException("cannot move " + op + " into itself");
    }
    if (op == before) {
      return;
    }
    boolean inheritsAnew = op.block != null || !launchDevices().isEmpty();
    if (op.block != null) {
      op.block.remove(op);
    }
    op.block = this;
    join(before == null ? last : before.previous, op);
    join(op, before);
    forgetSymbols();
    graph.edits().reshaped(op);
    if (before == null) {
      graph.edits().restructured();
    }
    if (inheritsAnew) {
      op.refreshDevices();
    }
  }

  void remove(Op op) {
    graph.edits().vacated(this);
    if (op.next == null) {
      graph.edits().restructured();
    }
    join(op.previous, op.next);
    op.block = null;
    op.previous = null;
    op.next = null;
    forgetSymbols();
  }

  private void join(@Nullable Op left, @Nullable Op right) {
    if (left == null) {
      first = right;
    } else {
      left.next = right;
    }
    if (right == null) {
      last = left;
    } else {
      right.previous = left;
    }
  }

  DeviceSet launchDevices() {
    return region == null ? DeviceSet.EMPTY : region.launchDevices;
  }

  /** Returns the first op directly in this block whose {@code sym_name} is {@code name}. */
  Optional<Op> symbol(String name) {
    Map<String, Op> table = symbols;
    if (table == null) {
      table = new HashMap<>();
      for (Op op : this) {
        Optional<String> symbol = op.attributes().text(Func.SYMBOL_NAME);
        if (symbol.isPresent()) {
          table.putIfAbsent(symbol.get(), op);
        }
      }
      symbols = table;
    }
    return Optional.ofNullable(table.get(name));
  }

  void forgetSymbols() {
    if (symbols != null) {
      symbols = null;
    }
  }

  @Override
  public String toString() {
    return "^bb" + id;
  }
}
