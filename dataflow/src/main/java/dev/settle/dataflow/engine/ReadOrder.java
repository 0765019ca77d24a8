package dev.settle.dataflow.engine;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Orders analyses by what they read.
 *
 * @param <A> the type of an analysis
 */
public final class ReadOrder<A> {
  /** More than this come only from a supplier that makes a new analysis each time. */
  private static final int MAX_ANALYSES = 1000;

  private final Function<A, List<A>> reads;

  public ReadOrder(Function<A, List<A>> reads) {
    this.reads = reads;
  }

  /**
   * Returns the strongly connected components of the reads, in order, leaving out {@code earlier}.
   * Analyses are few, so each is found by its definition.
   */
  public List<List<A>> components(Set<A> all, Set<A> earlier) {
    List<List<A>> stages = new ArrayList<>();
    Set<A> placed = new HashSet<>(earlier);
    while (placed.size() < all.size()) {
      for (A analysis : all) {
        List<A> needed = new ArrayList<>(withAllTheyRead(List.of(analysis)));
        needed.removeAll(placed);
        if (!needed.isEmpty() && allRead(needed, analysis)) {
          stages.add(needed);
          placed.addAll(needed);
        }
      }
    }
    return stages;
  }

  private boolean allRead(List<A> readers, A analysis) {
    for (A reader : readers) {
      if (!withAllTheyRead(List.of(reader)).contains(analysis)) {
        return false;
      }
    }
    return true;
  }

  /** Returns each analysis after those that it reads, as far as cycles allow. */
  public Set<A> withAllTheyRead(List<? extends A> analyses) {
    Set<A> seen = new HashSet<>();
    Set<A> loaded = new LinkedHashSet<>();
    for (A analysis : analyses) {
      load(analysis, seen, loaded);
    }
    return loaded;
  }

  private void load(A analysis, Set<A> seen, Set<A> loaded) {
    if (!seen.add(analysis)) {
      return;
    }
    if (seen.size() - loaded.size() > MAX_ANALYSES) {
      throw new IllegalArgumentException(
          analysis + " reads analyses without end: have reading() supply the same one each time");
    }
    for (A other : reads.apply(analysis)) {
      load(other, seen, loaded);
    }
    loaded.add(analysis);
  }
}
