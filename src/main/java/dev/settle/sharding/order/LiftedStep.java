package dev.settle.sharding.order;

import dev.settle.graph.sharding.ShardingRole;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.MeetLattice;
import dev.settle.lattice.Subset;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.lattice.sharding.ShardingLattice;
import dev.settle.lattice.sharding.Tiling;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.propagation.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * Shardy's step, lifted to sets: it is applied to every combination of the shardings that an op's
 * tensors may have. Larger sets give more combinations, so this is monotone although the step is
 * not. Shardings are numbered, and ops that are alike share their answers, as a model's layers do.
 */
final class LiftedStep {
  /** Sets of numbered shardings. Top stands for a value with too many to list. */
  static final MeetLattice<Subset<Integer>> SETS = Lattices.boundedPowerset(24);

  private static final int MAX_COMBINATIONS = 4096;

  /**
   * What a step may leave behind.
   *
   * @param tuples the shardings of all tensors, for each combination; none if there are too many
   * @param byTensor the shardings that each tensor has in some tuple, or top if there are too many
   */
  record Outcomes(List<List<Integer>> tuples, List<Subset<Integer>> byTensor) {}

  private final int[] nodes;
  private final int[] opClasses;
  private final List<Sharding> shardings = new ArrayList<>();
  private final Map<Sharding, Integer> numbers = new HashMap<>();
  private final Map<List<?>, Outcomes> ofSets = new HashMap<>();
  private final Map<List<?>, List<Integer>> ofTuples = new HashMap<>();

  /** Prepares for a program whose values are the given nodes, one for all members of a group. */
  LiftedStep(Program program, int[] nodes) {
    this.nodes = nodes;
    Map<List<?>, Integer> classes = new HashMap<>();
    this.opClasses = new int[program.ops().size()];
    for (OpInstance op : program.ops()) {
      if (op.rule().isPresent()) {
        opClasses[op.id()] = classes.computeIfAbsent(traits(op), traits -> classes.size());
      }
    }
  }

  /** Returns all that the step can see of an op. */
  private List<?> traits(OpInstance op) {
    boolean readsAttributes = op.role() == ShardingRole.BARRIER || op.crossesManualBorder();
    return List.of(
        op.rule().orElseThrow(),
        op.kind(),
        op.role(),
        readsAttributes ? op.id() : -1,
        IntArrayList.newListWith(firstMentions(op)));
  }

  int number(Sharding sharding) {
    return numbers.computeIfAbsent(
        sharding,
        added -> {
          shardings.add(added);
          return shardings.size() - 1;
        });
  }

  Sharding sharding(int number) {
    return shardings.get(number);
  }

  /** Returns whether propagation could make one sharding's axes into another's. */
  boolean leq(int earlier, int later) {
    return ShardingLattice.INSTANCE.leq(
        Tiling.of(sharding(earlier).axes()), Tiling.of(sharding(later).axes()));
  }

  /** Returns what one step at an op may leave, given the possible shardings of its tensors. */
  Outcomes apply(OpInstance op, int stage, List<Subset<Integer>> tensors) {
    return ofSets.computeIfAbsent(
        List.of(opClasses[op.id()], stage, tensors), unused -> enumerate(op, stage, tensors));
  }

  private Outcomes enumerate(OpInstance op, int stage, List<Subset<Integer>> tensors) {
    int count = tensors.size();
    List<Subset<Integer>> byTensor = new ArrayList<>(Collections.nCopies(count, SETS.bottom()));
    if (tensors.stream().anyMatch(Subset::isEmpty)) {
      return new Outcomes(List.of(), byTensor);
    }
    int[] first = firstMentions(op);
    List<List<Integer>> combinations = List.of(List.of());
    for (int tensor = 0; tensor < count; tensor++) {
      Subset<Integer> choices = tensors.get(tensor);
      boolean isRepeat = first[tensor] < tensor;
      if (choices.isAll()
          || (!isRepeat && combinations.size() * choices.size() > MAX_COMBINATIONS)) {
        return new Outcomes(List.of(), Collections.nCopies(count, SETS.top()));
      }
      List<List<Integer>> longer = new ArrayList<>();
      for (List<Integer> known : combinations) {
        for (int choice : isRepeat ? List.of(known.get(first[tensor])) : choices.elements()) {
          List<Integer> next = new ArrayList<>(known);
          next.add(choice);
          longer.add(next);
        }
      }
      combinations = longer;
    }
    List<List<Integer>> tuples =
        combinations.stream().map(before -> step(op, stage, before)).distinct().toList();
    for (List<Integer> tuple : tuples) {
      for (int tensor = 0; tensor < count; tensor++) {
        byTensor.set(tensor, SETS.join(byTensor.get(tensor), Subset.of(tuple.get(tensor))));
      }
    }
    return new Outcomes(tuples, byTensor);
  }

  private List<Integer> step(OpInstance op, int stage, List<Integer> before) {
    return ofTuples.computeIfAbsent(
        List.of(opClasses[op.id()], stage, before),
        unused -> {
          List<Sharding> after =
              Step.apply(op, stage, before.stream().map(this::sharding).toList());
          // A value that the op has twice keeps what was written to it last.
          int[] first = firstMentions(op);
          List<Integer> written = new ArrayList<>(before);
          for (int tensor = 0; tensor < first.length; tensor++) {
            int number = number(after.get(tensor));
            if (number != before.get(tensor)) {
              written.set(first[tensor], number);
            }
          }
          return Arrays.stream(first).mapToObj(written::get).toList();
        });
  }

  /** Returns, for each tensor of an op, the first that is the same node. */
  private int[] firstMentions(OpInstance op) {
    IntIntHashMap seen = new IntIntHashMap(op.tensorCount());
    int[] first = new int[op.tensorCount()];
    for (int tensor = 0; tensor < first.length; tensor++) {
      first[tensor] = seen.getIfAbsentPut(nodes[op.tensor(tensor)], tensor);
    }
    return first;
  }
}
