package dev.settle.planning.programs;

import dev.settle.graph.Op;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What inlining could not know or had to simplify, for the notes of a plan. */
final class Guesses {
  static final long ASSUMED_TRIPS = 128;
  private static final int MOST_NAMES = 5;

  final SortedSet<String> opaque = new TreeSet<>();
  final Set<Op> unboundedLoops = new HashSet<>();
  boolean hasBranches;

  boolean any() {
    return !opaque.isEmpty() || !unboundedLoops.isEmpty();
  }

  List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    if (!opaque.isEmpty()) {
      String names = opaque.stream().limit(MOST_NAMES).collect(Collectors.joining(", "));
      sentences.add(
          "Ops of unknown cost count their bytes and one operation an element: %s%s."
              .formatted(names, opaque.size() > MOST_NAMES ? " and others" : ""));
    }
    if (!unboundedLoops.isEmpty()) {
      sentences.add(
          "Loops of unknown length count as %d iterations: %d."
              .formatted(ASSUMED_TRIPS, unboundedLoops.size()));
    }
    if (hasBranches) {
      sentences.add("A conditional stays on one device, and costs as much as its dearest branch.");
    }
    return sentences;
  }
}
