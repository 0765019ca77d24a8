package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.engine.ReadOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The analyses of one solve, in stages. The members of a stage share one fixpoint, and read only
 * each other and earlier stages.
 *
 * @param withReachability the first stage: the deciders and what they read
 * @param afterwards the other stages, which are the strongly connected components of the reads
 */
public record Stages(List<OpAnalysis<?>> withReachability, List<List<OpAnalysis<?>>> afterwards) {
  private static final ReadOrder<OpAnalysis<?>> ORDER = new ReadOrder<>(OpAnalysis::reads);

  public static Stages of(List<? extends OpAnalysis<?>> wanted) {
    Set<OpAnalysis<?>> all = ORDER.withAllTheyRead(wanted);
    List<OpAnalysis<?>> deciders = new ArrayList<>();
    for (OpAnalysis<?> analysis : all) {
      if (analysis instanceof Analysis<?> sparse && sparse.decider().isPresent()) {
        deciders.add(analysis);
      }
    }
    Set<OpAnalysis<?>> together = ORDER.withAllTheyRead(deciders);
    for (OpAnalysis<?> analysis : together) {
      if (analysis.direction() != Direction.FORWARD) {
        throw new IllegalArgumentException(
            "an analysis that decides branches cannot read " + analysis + ", which runs backward");
      }
    }
    return new Stages(new ArrayList<>(together), ORDER.components(all, together));
  }

  /** Returns whether any of the analyses narrows values under guards. */
  public boolean refines() {
    List<OpAnalysis<?>> all = new ArrayList<>(withReachability);
    afterwards.forEach(all::addAll);
    for (OpAnalysis<?> analysis : all) {
      if (analysis instanceof Analysis<?> sparse && sparse.refinement().isPresent()) {
        return true;
      }
    }
    return false;
  }

  public boolean isConditional() {
    return !withReachability.isEmpty();
  }

  /** Returns whether the members of a stage read each other, or its one member reads itself. */
  public static boolean isCyclic(List<OpAnalysis<?>> stage) {
    return stage.size() > 1 || stage.get(0).reads().contains(stage.get(0));
  }
}
