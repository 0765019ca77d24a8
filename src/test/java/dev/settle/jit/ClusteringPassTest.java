package dev.settle.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.Corpus;
import dev.settle.jit.contraction.AbortReason;
import dev.settle.jit.contraction.Clusters;
import dev.settle.jit.contraction.Refusal;
import dev.settle.jit.graph.JitGraph;
import dev.settle.jit.ordering.UnsafePair;
import dev.settle.placer.workgraph.WorkGraph;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The pass gives TensorFlow's clusters, and true evidence for each merge that it refuses. */
class ClusteringPassTest {
  /** The one case in which TensorFlow is wrong. */
  private static final String DEPARTURE = "dead_switch_n_control_is_last_arm";

  @TestFactory
  Stream<DynamicTest> agreesOnTheFixtures() {
    return agreeOn(ClusteringCase.fixtures());
  }

  @TestFactory
  Stream<DynamicTest> agreesOnTheCorpus() {
    List<ClusteringCase> cases = ClusteringCase.in(Corpus.path("clustering/cases"));
    assertEquals(218, cases.size());
    return agreeOn(cases);
  }

  private static Stream<DynamicTest> agreeOn(List<ClusteringCase> cases) {
    return cases.stream()
        .filter(one -> !one.graph().contains(DEPARTURE))
        .map(one -> dynamicTest(one.toString(), () -> agreeOn(one)));
  }

  private static void agreeOn(ClusteringCase one) {
    ClusteringPass pass = one.run();
    assertEquals(one.expected(), ClusteringCase.table(pass), one.toString());
    checkRefusals(pass);
  }

  @Test
  void keepsNodesThatAlwaysRunOutOfTheLastArmOfASwitch() {
    ClusteringCase departure = ClusteringCase.rule(DEPARTURE);
    assertEquals(departure.expected().get("always1"), departure.expected().get("last1"));
    ClusteringPass pass = departure.run();
    assertEquals(group(pass, "always0"), group(pass, "always1"));
    assertEquals(group(pass, "last0"), group(pass, "sum"));
    assertNotEquals(group(pass, "always1"), group(pass, "sum"));
  }

  @Test
  void namesTheNodeThatMixesFrames() {
    ClusteringPass pass = ClusteringCase.rule("loop_mixed_frames_is_an_error").run();
    assertEquals(
        new AbortReason.MixedFrames(vertex(pass, "w/add"), "w", vertex(pass, "x"), ""),
        pass.clusters().stop().orElseThrow());
  }

  @Test
  void namesTheEdgeByWhichALoopFeedsItself() {
    ClusteringPass pass = ClusteringCase.rule("loop_feeds_own_frame_stops_pass").run();
    AbortReason stop = pass.clusters().stop().orElseThrow();
    assertEquals(new AbortReason.LoopCycle(vertex(pass, "w/exit0"), vertex(pass, "w/again")), stop);
    assertFalse(stop.isError());
  }

  @Test
  void theFixturesMeetEveryRefusal() {
    Set<Class<?>> met = new HashSet<>();
    ClusteringCase.fixtures().forEach(one -> met.addAll(checkRefusals(one.run())));
    assertEquals(Set.of(Refusal.class.getPermittedSubclasses()), met);
  }

  /** Checks the reason for each edge between two groups, and returns the kinds of reason. */
  private static Set<Class<?>> checkRefusals(ClusteringPass pass) {
    Set<Class<?>> met = new HashSet<>();
    Clusters clusters = pass.clusters();
    WorkGraph edges = pass.graph().edges();
    for (int edge = 0; edge < edges.edgeCount(); edge++) {
      int from = edges.source(edge);
      int to = edges.target(edge);
      if (to == WorkGraph.SINK) {
        continue;
      }
      int first = clusters.groupOf(from);
      int second = clusters.groupOf(to);
      if (first == Clusters.NONE || second == Clusters.NONE || first == second) {
        assertTrue(clusters.refusal(from, to).isEmpty());
      } else {
        Refusal refusal = clusters.refusal(from, to).orElseThrow();
        checkEvidence(pass, refusal, first, second);
        met.add(refusal.getClass());
      }
    }
    return met;
  }

  private static void checkEvidence(ClusteringPass pass, Refusal refusal, int first, int second) {
    Clusters clusters = pass.clusters();
    JitGraph graph = pass.graph();
    if (refusal instanceof Refusal.Conditions) {
      assertNotEquals(pass.deadness().of(first), pass.deadness().of(second));
    } else if (refusal instanceof Refusal.Devices devices) {
      assertTrue(devices.first().contains(graph.deviceName(first).toString()));
      assertTrue(devices.second().contains(graph.deviceName(second).toString()));
      assertNotEquals(devices.first(), devices.second());
    } else if (refusal instanceof Refusal.ResourceDevice resource) {
      assertTrue(List.of(first, second).contains(clusters.groupOf(resource.node())));
      assertNotEquals(resource.picked(), graph.deviceName(resource.node()).toString());
    } else if (refusal instanceof Refusal.Scopes scopes) {
      assertNotEquals(scopes.first(), scopes.second());
    } else if (refusal instanceof Refusal.TooLarge sizes) {
      assertTrue(sizes.first() + sizes.second() > sizes.limit());
    } else if (refusal instanceof Refusal.WaitsForDevice wait) {
      assertEquals(second, clusters.groupOf(wait.waiter()));
      assertNotEquals(first, clusters.groupOf(wait.awaited()));
      assertTrue(wait.devices().contains(graph.deviceName(wait.awaited()).toString()));
    } else if (refusal instanceof Refusal.UnsafePair pair) {
      assertEquals(first, clusters.groupOf(pair.write()));
      assertEquals(second, clusters.groupOf(pair.read()));
      UnsafePair ops = new UnsafePair(graph.node(pair.write()).op(), graph.node(pair.read()).op());
      assertFalse(pass.analyses().resourceOrder().path(ops).isEmpty());
    } else {
      checkPath(pass, ((Refusal.Cycle) refusal).path(), first, second);
    }
  }

  private static void checkPath(
      ClusteringPass pass, List<Refusal.Edge> path, int first, int second) {
    Clusters clusters = pass.clusters();
    assertTrue(path.size() >= 2);
    assertEquals(first, clusters.groupOf(path.get(0).from()));
    assertEquals(second, clusters.groupOf(path.get(path.size() - 1).to()));
    for (int i = 1; i < path.size(); i++) {
      int in = path.get(i - 1).to();
      int out = path.get(i).from();
      int group = clusters.groupOf(in);
      boolean sharesGroup = group != Clusters.NONE && group == clusters.groupOf(out);
      boolean crossesLoop = pass.graph().kind(in).is("Enter") && pass.graph().kind(out).is("Exit");
      assertTrue(in == out || sharesGroup || crossesLoop);
      assertFalse(group == first || group == second);
    }
  }

  private static int group(ClusteringPass pass, String name) {
    return pass.clusters().groupOf(vertex(pass, name));
  }

  private static int vertex(ClusteringPass pass, String name) {
    return pass.graph().vertex(pass.graph().body().node(name).orElseThrow());
  }
}
