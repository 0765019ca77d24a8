package dev.settle.dataflow.sparse;

import dev.settle.dataflow.engine.EquationSystem;
import dev.settle.dataflow.engine.Fixpoint;
import dev.settle.dataflow.engine.Options;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/**
 * A two-way analysis solved once more, noting what each term added and when.
 *
 * @param <T> the type of a fact
 */
public final class Replay<T> extends TwoWayEquations<T> {
  /** A term gave a node something new. It could depend only on gains of an earlier time. */
  public record Gain<T>(int node, int term, int time, T fact) {}

  private final IntObjectHashMap<List<Gain<T>>> gains = new IntObjectHashMap<>();
  private final DenseReads solvedReads;
  private int time;

  private Replay(TwoWayEquations<T> solved) {
    super(solved);
    this.solvedReads = solved.denseReads();
  }

  @Override
  DenseReads denseReads() {
    return solvedReads;
  }

  /** Replays the solved equations of a two-way analysis. All that they read stays as it is. */
  public static <T> Replay<T> of(OpEquations<T> solved) {
    Replay<T> replay = new Replay<>((TwoWayEquations<T>) solved);
    EquationSystem system = new EquationSystem(List.of(replay));
    Options unlimited = new Options(Integer.MAX_VALUE, OptionalLong.empty(), false, false);
    new Fixpoint(system, system.schedule(), unlimited).solve();
    return replay;
  }

  @Override
  protected ChangeResult joinInto(Cell<T> cell, int node) {
    T old = get(node);
    ChangeResult result = super.joinInto(cell, node);
    T now = cell.get();
    if (!isJoinNode(node) && !lattice().leq(now, old)) {
      time++;
      for (int term = terms().start(node); term < terms().end(node); term++) {
        T fact = isOpen(term) ? evaluator().factOf(term) : bottom();
        if (!lattice().leq(fact, old)) {
          // Of an alternative, the node got only what the others have too.
          T gained = lattice().leq(fact, now) ? fact : now;
          gains.getIfAbsentPut(node, ArrayList::new).add(new Gain<>(node, term, time, gained));
        }
      }
    }
    return result;
  }

  /** Returns a new list of what a node gained before some time, earliest first. */
  public List<Gain<T>> gainsBefore(int node, int end) {
    List<Gain<T>> earlier = new ArrayList<>(gains.getIfAbsent(node, List::of));
    earlier.removeIf(gain -> gain.time() >= end);
    return earlier;
  }
}
