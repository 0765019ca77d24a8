package dev.settle.properties.reference;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Orders analyses by what they read of each other. */
public final class ReadOrder {
  private ReadOrder() {}

  /** Returns the analyses and all that they read, directly or not. */
  public static <A> Set<A> closure(Collection<? extends A> analyses, Function<A, List<A>> reads) {
    Set<A> all = new LinkedHashSet<>(analyses);
    List<A> further;
    do {
      further = all.stream().flatMap(analysis -> reads.apply(analysis).stream()).toList();
    } while (all.addAll(further));
    return all;
  }

  /** Groups the analyses that read each other. Each group comes after those that it reads. */
  static <A> List<List<A>> stages(Collection<A> analyses, Function<A, List<A>> reads) {
    Map<Set<A>, List<A>> byClosure = new LinkedHashMap<>();
    for (A analysis : analyses) {
      byClosure
          .computeIfAbsent(closure(List.of(analysis), reads), unused -> new ArrayList<>())
          .add(analysis);
    }
    return byClosure.entrySet().stream()
        .sorted(Comparator.comparingInt(stage -> stage.getKey().size()))
        .map(Map.Entry::getValue)
        .toList();
  }
}
