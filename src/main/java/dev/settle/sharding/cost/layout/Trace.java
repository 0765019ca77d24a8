package dev.settle.sharding.cost.layout;

import dev.settle.lattice.sharding.Mesh;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The collectives that partitioning has asked for so far, in order, each with its cause. */
public final class Trace {
  /**
   * A request to give a value another layout.
   *
   * @param value the number of the value
   */
  public record Conversion(int value, Layout from, Layout to) {}

  /**
   * A collective and its cause.
   *
   * @param op the number of the op that was being partitioned
   * @param value the number of the value whose data moves
   * @param conversion the conversion that it is a step of, if any
   * @param rematerializes whether it gathers a tensor only for it to be divided again, because XLA
   *     knows no shorter way
   */
  public record Entry(
      Transfer transfer,
      Mesh mesh,
      int op,
      int value,
      @Nullable Conversion conversion,
      boolean rematerializes) {}

  private final List<Entry> entries = new ArrayList<>();
  private final List<Tensor> results = new ArrayList<>();
  private int op;
  long conversions;
  @Nullable Conversion conversion;
  boolean rematerializing;

  /** Blames the collectives that follow on an op. */
  public void begin(int nextOp) {
    op = nextOp;
  }

  /** Returns a tensor that every device computes from its tiles of {@code inputs}. */
  public Tensor tensor(int value, long[] shape, int bits, Layout layout, List<Tensor> inputs) {
    return new Tensor(this, value, shape, bits, layout, inputs);
  }

  /** Returns how many conversions and collectives were asked for, shared and free ones included. */
  public long steps() {
    return conversions + entries.size();
  }

  void add(Transfer transfer, Tensor result) {
    entries.add(
        new Entry(
            transfer, result.layout().mesh(), op, result.value(), conversion, rematerializing));
    results.add(result);
  }

  /** Returns the collectives that a conversion would need, without recording them. */
  static List<Transfer> tryOut(long[] shape, int bits, Layout from, Layout to) {
    Trace scratch = new Trace();
    Tensor converted = scratch.tensor(0, shape, bits, from, List.of()).convert(to);
    return scratch.neededBy(List.of(converted)).stream().map(Entry::transfer).toList();
  }

  /** Returns the collectives that {@code roots} depend on. XLA removes the others as dead code. */
  public List<Entry> neededBy(Collection<Tensor> roots) {
    Deque<Tensor> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Tensor tensor = pending.pop();
      if (!tensor.isNeeded) {
        tensor.isNeeded = true;
        for (int i = 0; i < tensor.inputs.size(); i++) {
          pending.push(tensor.inputs.get(i));
        }
      }
    }
    List<Entry> needed = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      if (results.get(i).isNeeded) {
        needed.add(entries.get(i));
      }
    }
    return needed;
  }
}
