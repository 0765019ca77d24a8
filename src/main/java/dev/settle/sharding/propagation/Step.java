package dev.settle.sharding.propagation;

import dev.settle.graph.sharding.Factor;
import dev.settle.graph.sharding.Passage;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.DimensionSharding;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.lattice.sharding.ShardingLattice;
import dev.settle.lattice.sharding.Tiling;
import dev.settle.sharding.program.OpInstance;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step at an op, as a pure function. It projects each tensor's axes onto the factors, picks a
 * candidate for each factor, extends the tensors by the candidates, and writes the axes back.
 */
public final class Step {
  /**
   * The axes that a factor offers to all its tensors. Candidates are ordered by who goes first.
   *
   * @param source the largest tensor that has all the axes already
   * @param shards how many devices the axes span at an elementwise op, and else 0
   */
  private record Candidate(int factor, Axes axes, int source, long sourceSize, long shards)
      implements Comparable<Candidate> {
    @Override
    public int compareTo(Candidate other) {
      if (sourceSize != other.sourceSize) {
        return Long.compare(other.sourceSize, sourceSize);
      }
      if (shards != other.shards) {
        return Long.compare(other.shards, shards);
      }
      return source != other.source ? source - other.source : factor - other.factor;
    }
  }

  private final OpInstance op;
  private final ShardingRule rule;
  private final Projection[] tensors;

  private Step(OpInstance op, ShardingRule rule, List<Sharding> shardings) {
    this.op = op;
    this.rule = rule;
    this.tensors = new Projection[shardings.size()];
    for (int tensor = 0; tensor < tensors.length; tensor++) {
      tensors[tensor] = new Projection(rule, tensor, shardings.get(tensor));
    }
  }

  /**
   * Returns the shardings of an op's operands and then results after one step. One that does not
   * change is the same object as before. Stage 0 is as stage 1: it is the schedule that limits it
   * to ops whose operands have one use each.
   */
  public static List<Sharding> apply(OpInstance op, int stage, List<Sharding> before) {
    ShardingRule rule = op.rule().orElse(null);
    Mesh mesh = commonMesh(before);
    if (rule == null || mesh == null || mesh.axes().isEmpty()) {
      return before;
    }
    List<Sharding> seen = new ArrayList<>(before);
    for (int result = rule.operandCount(); result < seen.size(); result++) {
      seen.set(result, op.towardOperands(before.get(result)));
    }
    Step step = new Step(op, rule, seen);
    List<Candidate> candidates = step.candidates(stage);
    if (candidates.isEmpty()) {
      return before;
    }
    step.extend(candidates);
    List<Sharding> after = new ArrayList<>(before);
    for (int tensor = 0; tensor < after.size(); tensor++) {
      Sharding grown = join(seen.get(tensor), step.tensors[tensor].tiling(), mesh);
      if (grown != null) {
        after.set(tensor, tensor < rule.operandCount() ? grown : op.towardResult(grown));
      }
    }
    return after;
  }

  /** Returns which way axes may pass along a factor of an op in a stage. */
  public static Passage passage(OpInstance op, int stage, Factor factor) {
    if (factor.blocked()) {
      return Passage.NONE;
    }
    if (op.kind() == OpInstance.Kind.EDGE || op.kind() == OpInstance.Kind.RESULT) {
      return Passage.BOTH;
    }
    return op.role() == ShardingRole.BARRIER
        ? ShardingRules.barrierPassage(op.op())
        : op.role().passage(stage, factor.kind());
  }

  /** Returns the mesh of all the shardings, or nothing if they differ. The empty one fits any. */
  private static @Nullable Mesh commonMesh(List<Sharding> shardings) {
    Mesh common = Mesh.EMPTY;
    for (Sharding sharding : shardings) {
      if (common.isEmpty()) {
        common = sharding.mesh();
      } else if (!sharding.mesh().isEmpty() && !sharding.mesh().sameDevicesAs(common)) {
        return null;
      }
    }
    return common;
  }

  private List<Candidate> candidates(int stage) {
    List<Candidate> candidates = new ArrayList<>();
    for (int factor = 0; factor < rule.factorCount(); factor++) {
      Axes axes = agreedAxes(factor, passage(op, stage, rule.factor(factor)));
      if (!axes.isEmpty()) {
        candidates.add(candidate(factor, axes));
      }
    }
    candidates.sort(null);
    return candidates;
  }

  /** Folds the tensors' axes of a factor into the longest list that none of them contradicts. */
  private Axes agreedAxes(int factor, Passage passage) {
    Axes agreed = Axes.NONE;
    if (passage == Passage.NONE) {
      return agreed;
    }
    boolean isBackward = passage == Passage.BACKWARD;
    int first = isBackward ? rule.operandCount() : 0;
    int sourceSide = isBackward ? rule.resultCount() : rule.operandCount();
    boolean mayGrow = true;
    for (int i = 0; i < tensors.length; i++) {
      mayGrow &= passage == Passage.BOTH || i < sourceSide;
      Axes axes = tensors[(first + i) % tensors.length].axes(factor);
      if (axes == null || axes.isPrefixOf(agreed)) {
        continue;
      }
      if (!agreed.isPrefixOf(axes)) {
        agreed = agreed.commonPrefix(axes);
        mayGrow = false;
      } else if (mayGrow) {
        agreed = axes;
      }
    }
    return agreed;
  }

  private Candidate candidate(int factor, Axes axes) {
    int source = -1;
    long sourceSize = -1;
    for (int tensor = 0; tensor < tensors.length; tensor++) {
      Axes own = tensors[tensor].axes(factor);
      if (own != null && axes.isPrefixOf(own) && rule.tensorSize(tensor) > sourceSize) {
        source = tensor;
        sourceSize = rule.tensorSize(tensor);
      }
    }
    long shards = op.role().isElementwise() ? axes.shards() : 0;
    return new Candidate(factor, axes, source, sourceSize, shards);
  }

  /** Extends the results, and then the operands. */
  private void extend(List<Candidate> candidates) {
    for (int i = 0; i < tensors.length; i++) {
      int tensor = (rule.operandCount() + i) % tensors.length;
      for (Candidate candidate : candidates) {
        Axes axes = tensors[tensor].admit(candidate.factor, candidate.axes);
        if (tensor < rule.operandCount() && op.role().isElementwise()) {
          axes = notPastResults(candidate.factor, axes);
        }
        tensors[tensor].extend(candidate.factor, axes);
      }
    }
  }

  private Axes notPastResults(int factor, Axes axes) {
    Axes limited = axes;
    for (int result = rule.operandCount(); result < tensors.length; result++) {
      Axes own = tensors[result].axes(factor);
      if (own != null && own.isPrefixOf(limited)) {
        limited = own;
      }
    }
    return limited;
  }

  /** Joins new axes into a sharding's cell, and returns the outcome if the cell changed. */
  private static @Nullable Sharding join(Sharding sharding, Tiling extended, Mesh mesh) {
    List<Axes> present = new ArrayList<>();
    for (DimensionSharding dimension : sharding.dimensions()) {
      present.add(dimension.axes());
    }
    Cell<Tiling> cell = ShardingLattice.INSTANCE.newCell();
    cell.reset(Tiling.of(present));
    if (cell.join(extended) == ChangeResult.NO_CHANGE || cell.get().isConflict()) {
      return null;
    }
    List<DimensionSharding> dimensions = new ArrayList<>();
    for (int d = 0; d < sharding.rank(); d++) {
      dimensions.add(sharding.dimensions().get(d).withAxes(cell.get().axes(d)));
    }
    return new Sharding(mesh, dimensions, sharding.replicated(), sharding.unreduced());
  }
}
