package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.OpAnalysis;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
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
  /** More than this come only from a supplier that makes a new analysis each time. */
  private static final int MAX_ANALYSES = 1000;

  public static Stages of(List<? extends OpAnalysis<?>> wanted) {
    Set<OpAnalysis<?>> all = withAllTheyRead(wanted);
    List<OpAnalysis<?>> deciders = new ArrayList<>();
    for (OpAnalysis<?> analysis : all) {
      if (analysis instanceof Analysis<?> sparse && sparse.decider().isPresent()) {
        deciders.add(analysis);
      }
    }
    Set<OpAnalysis<?>> together = withAllTheyRead(deciders);
    for (OpAnalysis<?> analysis : together) {
      if (analysis.direction() != Direction.FORWARD) {
        throw new IllegalArgumentException(
            "an analysis that decides branches cannot read " + analysis + ", which runs backward");
      }
    }
    return new Stages(new ArrayList<>(together), components(all, together));
  }

  /** Analyses are few, so each component is found by its definition. */
  private static List<List<OpAnalysis<?>>> components(
      Set<OpAnalysis<?>> all, Set<OpAnalysis<?>> earlier) {
    List<List<OpAnalysis<?>>> stages = new ArrayList<>();
    Set<OpAnalysis<?>> placed = new HashSet<>(earlier);
    while (placed.size() < all.size()) {
      for (OpAnalysis<?> analysis : all) {
        List<OpAnalysis<?>> needed = new ArrayList<>(withAllTheyRead(List.of(analysis)));
        needed.removeAll(placed);
        if (!needed.isEmpty() && allRead(needed, analysis)) {
          stages.add(needed);
          placed.addAll(needed);
        }
      }
    }
    return stages;
  }

  private static boolean allRead(List<OpAnalysis<?>> readers, OpAnalysis<?> analysis) {
    for (OpAnalysis<?> reader : readers) {
      if (!withAllTheyRead(List.of(reader)).contains(analysis)) {
        return false;
      }
    }
    return true;
  }

  /** Returns each analysis after those that it reads, as far as cycles allow. */
  private static Set<OpAnalysis<?>> withAllTheyRead(List<? extends OpAnalysis<?>> analyses) {
    Set<OpAnalysis<?>> seen = new HashSet<>();
    Set<OpAnalysis<?>> loaded = new LinkedHashSet<>();
    for (OpAnalysis<?> analysis : analyses) {
      load(analysis, seen, loaded);
    }
    return loaded;
  }

  private static void load(
      OpAnalysis<?> analysis, Set<OpAnalysis<?>> seen, Set<OpAnalysis<?>> loaded) {
    if (!seen.add(analysis)) {
      return;
    }
    if (seen.size() - loaded.size() > MAX_ANALYSES) {
      throw new IllegalArgumentException(
          analysis + " reads analyses without end: have reading() supply the same one each time");
    }
    for (OpAnalysis<?> other : analysis.reads()) {
      load(other, seen, loaded);
    }
    loaded.add(analysis);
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
