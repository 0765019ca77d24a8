package dev.settle.jit.deadness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.cli.Run;
import dev.settle.dataflow.Solver;
import dev.settle.graph.algo.IntGraph;
import dev.settle.tensorflow.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class DeadnessTest {
  private static Path rule(String name) {
    return Corpus.fixture("clustering/rules/" + name + ".pbtxt");
  }

  private static String analyze(Path file, String... more) {
    List<Object> arguments = new ArrayList<>(List.of("analyze", file, "--analysis", "deadness"));
    arguments.addAll(List.of(more));
    Run run = Run.settle(arguments.toArray());
    assertEquals(0, run.status(), run.err());
    return run.out();
  }

  private static Map<String, String> table(Path file) {
    return analyze(file, "--format", "tsv")
        .lines()
        .map(row -> row.split("\t", -1))
        .collect(Collectors.toMap(row -> row[1], row -> row[2]));
  }

  @Test
  void theControlOutputOfAnIndexedSwitchIsAliveWheneverTheSwitchIs() {
    Map<String, Predicate> predicates =
        Graphs.predicates(Model.read(rule("dead_switch_n_control_is_last_arm")));
    for (String node : List.of("s", "always0", "always1")) {
      assertTrue(predicates.get(node).isTrue(), node);
    }
    assertEquals("!(i=0) & !(i=1)", predicates.get("last1").toString());
  }

  @Test
  void aControlInputDoesNotStartALoop() {
    Model model = Model.read(Corpus.fixture("jit/deadness/awaiting_merge.pbtxt"));
    assertEquals("p", Graphs.predicates(model).get("exit").toString());
  }

  @Test
  void readsTheExecutorDialect() {
    Map<String, String> facts = table(Corpus.fixture("jit/deadness/executor.mlir"));
    String arm = "!(%i=0) & (%i=1)";
    String loop = "loop(w from " + arm + " while %go)";
    Map<String, String> expected =
        Map.of(
            "%x", "true",
            "%never", "false",
            "%always", "true",
            "%arms#1", arm,
            "%after", "true",
            "%head", loop,
            "%inner", "%go & " + loop,
            "%left", arm,
            "%got", "alive(%got)",
            "%trigger", "true");
    expected.forEach((value, fact) -> assertEquals(fact, facts.get(value), value));
  }

  @Test
  void whyLeadsFromTheSwitchOfEachCondition() {
    assertEquals(
        List.of(
            "1 %then %p",
            "1 %neg %p", "1 %both %p & %q", "2 %kept %q", "2 %z %q", "2 %both %p & %q"),
        analyze(Corpus.example("branches.mlir"), "--why", "both", "--format", "tsv")
            .lines()
            .map(row -> String.join(" ", List.of(row.split("\t", -1)).subList(1, 4)))
            .toList());
    assertTrue(analyze(Corpus.example("branches.mlir"), "--why", "y").contains("can make it dead"));
  }

  @Test
  void whyFindsTheSwitchOfALoopsTestAndOfAConstant() {
    Path file = Corpus.fixture("jit/deadness/executor.mlir");
    String head = analyze(file, "--why", "head", "--format", "tsv");
    assertTrue(head.contains("deadness\t3\t%again\t"), head);
    String dead = analyze(file, "--why", "never", "--format", "tsv");
    assertTrue(dead.startsWith("deadness\t1\t%never\tfalse\t"), dead);
  }

  @Test
  void aNodeWithNoOutputHasARowAndAReason() {
    Path file = rule("dead_control_trigger");
    String trigger =
        Model.read(file).main().nodes().stream()
            .filter(node -> node.type().equals("ControlTrigger"))
            .findFirst()
            .orElseThrow()
            .name();
    assertEquals("true", table(file).get("^" + trigger));
    assertTrue(analyze(file, "--why", trigger).startsWith("deadness of ^" + trigger));
  }

  @Test
  void malformedFramesStillGiveEveryNodeAPredicate() {
    for (String name :
        List.of("loop_feeds_own_frame_stops_pass", "loop_mixed_frames_is_an_error")) {
      Model model = Model.read(rule(name));
      Map<String, Predicate> predicates = Graphs.predicates(model);
      assertEquals(model.nodeCount(), predicates.size());
      assertTrue(predicates.get("x").isTrue());
    }
  }

  @Test
  void aFormulaMayBeAsDeepAsTheGraph() {
    // Each level is (previous & p) | q, which no rule simplifies.
    int levels = 20_000;
    List<Role> roles = new ArrayList<>(List.of(Role.Simple.ORDINARY));
    List<int[]> inputs = new ArrayList<>(List.of(new int[0]));
    for (int level = 0; level < levels; level++) {
      int previous = roles.size() - 1;
      roles.addAll(List.of(trueArm("p" + level), trueArm("q" + level), Role.Simple.MERGE));
      inputs.addAll(
          List.of(new int[] {previous}, new int[] {0}, new int[] {previous + 1, previous + 2}));
    }
    SignalGraph graph =
        new SignalGraph(roles, IntGraph.of(inputs.toArray(int[][]::new)), node -> "n");
    List<Predicate> predicates = DeadnessEquations.solve(graph, new Solver());
    Predicate last = predicates.get(roles.size() - 1);
    assertEquals(2 * levels, last.symbols().size());
    assertTrue(last.toString().length() < 1000);
    assertNotEquals(last.toString(), predicates.get(roles.size() - 4).toString());
  }

  private static Role trueArm(String condition) {
    return new Role.Arm(new Role.Selector(condition, condition, false, OptionalLong.empty()), 1, 2);
  }
}
