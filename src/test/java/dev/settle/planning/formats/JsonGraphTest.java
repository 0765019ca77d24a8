package dev.settle.planning.formats;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.planning.Edge;
import dev.settle.planning.Problem;
import dev.settle.planning.Task;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each key of each format of graphs means. The texts use ' for ". */
class JsonGraphTest {
  private static final Path FILE = Path.of("graph.json");
  private static final Map<String, String> GRAPHS =
      Map.of(
          "accelerators",
          """
          {'maxFPGAs': 2, 'maxSizePerFPGA': 64, 'maxCPUs': 2,
           'nodes': [
            {'id': 7, 'cpuLatency': 20, 'fpgaLatency': 2, 'size': 8, 'colorClass': 5},
            {'id': 3, 'cpuLatency': 30, 'fpgaLatency': 3, 'size': 0, 'supportedOnFpga': 0},
            {'id': 9, 'cpuLatency': 40, 'fpgaLatency': 4, 'size': 1, 'colorClass': 5,
             'isBackwardNode': true}],
           'edges': [
            {'sourceId': 7, 'destId': 3, 'cost': 1.5}, {'sourceId': 7, 'destId': 9, 'cost': 1.5}]}
          """,
          "table",
          """
          {'processors': 2,
           'tasks': [{'id': 'a', 'time': [1, 2]}, {'id': 'b', 'time': [3, 4]}],
           'edges': [{'source': 'b', 'target': 'a', 'time': 6}]}
          """,
          "network",
          """
          {'task_graph': {
            'tasks': [{'name': 'a', 'cost': 12}, {'name': 'b', 'cost': 24}],
            'dependencies': [{'source': 'a', 'target': 'b', 'size': 100}]},
           'network': {
            'nodes': [{'name': 'x', 'speed': 1}, {'name': 'y', 'speed': 2}, {'name': 'z', 'speed': 4}],
            'edges': [
             {'source': 'x', 'target': 'y', 'speed': 10}, {'source': 'z', 'target': 'x', 'speed': 20},
             {'source': 'y', 'target': 'z', 'speed': 50}, {'source': 'x', 'target': 'x', 'speed': 1}]}}
          """,
          "problem",
          """
          {'format': 'settle-problem', 'version': 1, 'followsOrder': false,
           'devices': [
            {'name': 'cpu', 'accelerator': false},
            {'name': 'gpu', 'accelerator': true, 'memory': 64, 'host': {'bandwidth': 4}}],
           'links': [[{}, {'latency': 1, 'bandwidth': 2}], [{'latency': 1, 'bandwidth': 2}, {}]],
           'tasks': [{'name': 'a', 'times': [9, 1], 'size': 3}, {'name': 'b', 'times': [2, 2]}],
           'tensors': [{'producer': 0, 'bytes': 8, 'memory': 16}],
           'edges': [{'target': 1, 'tensor': 0}],
           'baselines': {'tensorflow': {'devices': [1, 0]}},
           'otherObjectives': {'max-load': {'tasks': [{'size': 19}, {}]}}}
          """);

  private static Problem read(String text, String goal) {
    return JsonGraph.of(Json.parse(FILE, text.replace('\'', '"')), FILE, Goal.parse(goal))
        .problem();
  }

  private static Problem graph(String format, String goal) {
    return read(GRAPHS.get(format), goal);
  }

  private static List<Double> times(Problem problem, int task) {
    return IntStream.range(0, problem.deviceCount()).mapToObj(d -> problem.time(task, d)).toList();
  }

  /** Returns the time of the first edge between two devices. */
  private static double transfer(Problem problem, int from, int to) {
    return problem.transfer(problem.edges().get(0), from, to);
  }

  @Test
  void theCpusComeBeforeTheAcceleratorsAndHaveNoCap() {
    Problem problem = graph("accelerators", "max-load");

    assertEquals(List.of(20.0, 20.0, 2.0, 2.0), times(problem, 0));
    assertEquals(POSITIVE_INFINITY, problem.device(1).memory());
    assertEquals(64, problem.device(2).memory());
    assertEquals(List.of(20.0, 2.0, 2.0), times(graph("accelerators", "latency"), 0));
  }

  @Test
  void aNodeHasItsFlagsAndOneOutput() {
    Problem problem = graph("accelerators", "max-load");

    assertEquals(new Task("7", 8, false), problem.task(0));
    assertEquals(new Task("9", 1, true), problem.task(2));
    assertEquals(problem.group(0), problem.group(2));
    assertNotEquals(problem.group(0), problem.group(1));
    assertTrue(problem.supports(1, 0));
    assertFalse(problem.supports(1, 2));
    assertEquals(1, problem.edges().stream().map(Edge::tensor).distinct().count());
  }

  @Test
  void aTransferBetweenAcceleratorsGoesThroughTheHost() {
    Problem problem = graph("accelerators", "makespan");

    assertEquals(0, transfer(problem, 0, 1));
    assertEquals(1.5, transfer(problem, 0, 2));
    assertEquals(3, transfer(problem, 2, 3));
  }

  @Test
  void aTableNeedNotBeInTopologicalOrder() {
    Problem problem = graph("table", "makespan");

    assertEquals(List.of(3.0, 4.0), times(problem, 1));
    assertEquals(6, transfer(problem, 1, 0));
    assertEquals(1, problem.topologicalOrder()[0]);
  }

  @Test
  void aNetworkDividesCostsAndSizesBySpeeds() {
    Problem problem = graph("network", "makespan");

    assertEquals(List.of(24.0, 12.0, 6.0), times(problem, 1));
    assertEquals(10, transfer(problem, 1, 0));
    assertEquals(5, transfer(problem, 0, 2));
    assertEquals(20, problem.device(2).host().bandwidth(), "its slowest link");
    assertEquals(0.1, transfer(graph("network", "makespan-link-1e3"), 0, 2));
  }

  @Test
  void aProblemFileDiffersByObjective() {
    Problem schedule = graph("problem", "makespan");
    Problem pipeline = graph("problem", "max-load");

    assertEquals(1 + 8 / 2.0, transfer(schedule, 1, 0));
    assertEquals(1 + 8 / 8.0, transfer(graph("problem", "makespan-link-8"), 1, 0));
    assertEquals(1, schedule.tensorFlowPlacement().orElseThrow().device(0));
    assertEquals(List.of(3.0, 16.0), held(schedule));
    assertEquals(List.of(19.0, 0.0), held(pipeline));
  }

  private static List<Double> held(Problem problem) {
    return List.of(problem.task(0).size(), problem.tensors().get(0).memory());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          accelerators | 9, 'cost': 1.5        | 9, 'cost': 2        | edges[1].cost: is 2.0, but an earlier edge
          accelerators | Fpga': 0              | Fpga': 2            | expected true, false, 1 or 0, but found 2
          accelerators | 'maxCPUs': 2          | 'maxCPUs': 1.5      | maxCPUs: expected a whole number
          accelerators | 'size': 8             | 'size': '8'         | nodes[0].size: expected a number
          accelerators | 'size': 8             | 'size': 1e101       | the size of node 7 is 1.0E101
          accelerators | 'id': 3               | 'id': 7.0           | duplicate node 7
          accelerators | 'nodes'               | 'vertices'          | is not a graph
          table        | 'processors': 2,      | ``                  | has no "processors"
          table        | [1, 2]                | 1                   | tasks[0].time: expected a list
          table        | 'target': 'a'         | 'target': 'a '      | unknown node 'a '
          network      | 'z', 'target': 'x'    | 'z', 'target': 'z'  | has no link between x and z
          network      | 'x', 'target': 'x'    | 'y', 'target': 'x'  | edges[3]: gives a second speed to a link
          network      | 'y', 'target': 'z'    | 'y', 'target': 'w'  | unknown processor 'w'
          problem      | Order': false         | Order': true        | tensorflow: needs "followsOrder": false
          problem      | 'devices': [1, 0]     | 'devices': [1, 2]   | there is no device 2
          problem      | 'bandwidth': 4        | 'overhead': 4       | host: unknown key "overhead"
          problem      | 'version': 1          | 'version': 1, 'objective': 'speed' | expected one of max-load
          """)
  void aFaultIsNamedWithItsPlace(String format, String good, String bad, String message) {
    String text = GRAPHS.get(format).replace(good, bad);

    Exception fault = assertThrows(InputException.class, () -> read(text, "makespan"));

    assertTrue(fault.getMessage().startsWith("graph.json: "), fault.getMessage());
    assertTrue(fault.getMessage().contains(message), fault.getMessage());
  }

  /** Anything but an {@link InputException} would reach the user as a crash. */
  @ParameterizedTest
  @ValueSource(strings = {"accelerators", "table", "network", "problem"})
  void aListForAValueIsRefusedAndNoOtherValueCrashes(String format) {
    String text = GRAPHS.get(format);
    Pattern value = Pattern.compile("(?<=: )('[^']*'|[\\d.]+|true|false)");
    for (MatchResult found : value.matcher(text).results().toList()) {
      String before = text.substring(0, found.start());
      String after = text.substring(found.end());
      boolean isRead = !before.endsWith("'target': 'x', 'speed': ") || !found.group().equals("1");
      boolean appliesToMakespan = !found.group().equals("19");
      if (isRead && appliesToMakespan) {
        assertFalse(opens(before + "[[]]" + after), before);
      }
      for (String other : List.of("null", "{}", "''", "-1", "0", "0.5", "1e300", "NaN")) {
        opens(before + other + after);
      }
    }
  }

  private static boolean opens(String text) {
    try {
      return read(text, "makespan").taskCount() > 0;
    } catch (InputException refused) {
      return false;
    }
  }

  @Test
  void aLinkSpeedNeedsANetwork() {
    Exception fault = assertThrows(InputException.class, () -> graph("table", "makespan-link-5"));

    assertTrue(fault.getMessage().contains("has no \"network\""), fault.getMessage());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "speed", "makespan-link-0", "makespan-link-", "link-5"})
  void anUnknownObjectiveIsRefused(String goal) {
    assertThrows(InputException.class, () -> Goal.parse(goal));
  }
}
