package dev.settle.jit;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.tensorflow.Node;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Asks why of every node: each reason must be true, none may be missing, and the ranking agrees.
 */
class ReasonsTest {
  private static final int MOST_NODES = 2000;

  @Test
  void everyReasonOfTheFixturesIsTrue() {
    Set<Cause> met = EnumSet.noneOf(Cause.class);
    for (ClusteringCase one : ClusteringCase.fixtures()) {
      met.addAll(check(one.answer(), one.predict()));
    }
    assertEquals(EnumSet.complementOf(EnumSet.of(Cause.CALL_DEPTH)), met);
  }

  @Test
  void everyReasonOfTheCorpusIsTrue() {
    for (ClusteringCase one : ClusteringCase.in(Corpus.path("clustering/cases"))) {
      if (one.expected().size() <= MOST_NODES) {
        check(one.answer(), one.predict());
      }
    }
  }

  private static Set<Cause> check(String name, AutoClustering clustering) {
    ClusteredBody main = clustering.main();
    ReasonChecker checker = new ReasonChecker(clustering);
    Map<Cause, Set<String>> keptApart = new EnumMap<>(Cause.class);
    Set<Reason> checked = new HashSet<>();
    for (Node node : main.placed().body().nodes()) {
      List<Reason> reasons = main.why(node).toList();
      Set<String> explained = reasons.stream().map(Reason::node).collect(toSet());
      assertEquals(main.cluster(node).isEmpty(), explained.contains(node.name()), name + node);
      if (checker.groupNumber(node) >= 0) {
        Stream.concat(ReasonChecker.inputs(node).stream(), ReasonChecker.consumers(node).stream())
            .filter(other -> !main.cluster(other).equals(main.cluster(node)))
            .filter(
                other ->
                    main.cluster(node).isPresent()
                        || checker.groupNumber(other) != checker.groupNumber(node))
            .forEach(other -> assertTrue(explained.contains(other.name()), name + node + other));
      }
      for (Reason reason : reasons) {
        if (checked.add(reason)) {
          assertDoesNotThrow(() -> checker.check(reason), name + ": " + reason);
        }
        boolean isOfEdge = reason.witnesses().size() >= 2;
        keptApart
            .computeIfAbsent(reason.cause(), unused -> new HashSet<>())
            .addAll(isOfEdge ? reason.witnesses().subList(0, 2) : List.of(reason.node()));
      }
    }
    checkRanking(name, CauseRanking.of(List.of(main)), keptApart);
    return keptApart.keySet();
  }

  private static void checkRanking(
      String name, List<CauseRanking.Entry> ranking, Map<Cause, Set<String>> keptApart) {
    assertEquals(keptApart.size(), ranking.size(), name);
    long above = Long.MAX_VALUE;
    for (CauseRanking.Entry entry : ranking) {
      assertEquals(keptApart.get(entry.cause()).size(), entry.ops(), name + ": " + entry);
      assertTrue(keptApart.get(entry.cause()).contains(entry.example()), name + ": " + entry);
      assertTrue(entry.ops() <= above, name);
      above = entry.ops();
    }
  }
}
