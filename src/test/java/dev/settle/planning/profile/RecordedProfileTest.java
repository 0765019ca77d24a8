package dev.settle.planning.profile;

import static dev.settle.planning.profile.Profiled.CPU;
import static dev.settle.planning.profile.Profiled.GPU;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import dev.settle.cli.Run;
import dev.settle.graph.InputException;
import dev.settle.planning.formats.CostSource.Origin;
import dev.settle.planning.models.Step;
import dev.settle.tensorflow.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tensorflow.proto.RunMetadata;
import org.tensorflow.proto.profiler.Xplane.XPlane;
import org.tensorflow.proto.profiler.Xplane.XSpace;

/** Profiles that TensorFlow itself recorded. */
class RecordedProfileTest {
  private static final String SESSION = "session.pb";
  private static final String TRACE = "host.xplane.pb";
  private static final double ROUNDING = 1e-9;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"kept-call.pb, 115.689", "inlined.pb, 73.476"})
  void aFusedKernelIsChargedOnceToOpsThatStayTogether(String profile, double kernel) {
    Profiled step = read("keras", profile);
    String[] layer = within("@_1/@/sequential_1/dense_1/", "MatMul", "BiasAdd", "Relu");
    assertEquals(kernel, step.time(CPU, layer), 0.001);
    assertEquals(kernel, step.total(CPU), 0.05);
    assertTrue(step.areTogether(layer));
    assertTrue(step.time(CPU, layer[0]) > kernel / 2);
    assertTrue(step.total(GPU) < kernel / 10);
  }

  @ParameterizedTest
  @CsvSource({
    "calls, session.pb", "calls, host.xplane.pb", "flow, session.pb", "flow, host.xplane.pb",
    "compiled, session.pb", "compiled, host.xplane.pb", "clustered, session.pb",
        "clustered, host.xplane.pb"
  })
  void theOpsCostWhatWasRecordedAndNoMore(String model, String profile) {
    Profiled step = read(model, profile);
    assertEquals(Origin.PROFILE, step.workload().costs().origin());
    assertEquals(1, step.matched().share(), ROUNDING);
    assertEquals(step.matched().milliseconds(), step.total(CPU), 0.01);
    assertFalse(step.notes().contains("lacks"), step.notes());
  }

  @Test
  void eachCallOfAFunctionHasItsOwnTime() throws IOException {
    Profiled step = read("calls", SESSION);
    List<Double> products = inSession("calls", "MatMul");
    assertEquals(products.get(0), step.time(CPU, "@/@/@_2/MatMul"), ROUNDING);
    assertEquals(products.get(1), step.time(CPU, "@/@/@_3/MatMul"), ROUNDING);
    assertEquals(
        inSession("calls", "@/@/@_1/Relu").get(0),
        step.time(CPU, within("@/@/@_1/", "MatMul", "BiasAdd", "Relu")),
        ROUNDING);
  }

  @ParameterizedTest
  @ValueSource(strings = {SESSION, TRACE})
  void whatGrapplerRemovedIsNotChargedByShape(String profile) {
    Profiled step = read("calls", profile);
    assertEquals(0, step.time(CPU, "@/@/folded", "@/@/transpose"), 0.005);
    assertTrue(step.time(CPU, "@/@/of_transpose") > 0.05);
    assertEquals(0, Math.min(step.time(CPU, "@/@/twin"), step.time(CPU, "@/@/other_twin")));
    assertTrue(step.areTogether("@/@/twin", "@/@/other_twin"));
  }

  @Test
  void aLoopCostsAllItsTripsAndABranchThatWasNotTakenNothing() throws IOException {
    Profiled step = read("flow", SESSION);
    List<Double> trips = inSession("flow", "@/@/while/body/_\\d+/while/matmul");
    assertEquals(5, trips.size());
    double sum = trips.stream().mapToDouble(time -> time).sum();
    assertEquals(sum, step.time(CPU, "@/@/while/body/while/matmul"), ROUNDING);
    assertTrue(step.time(CPU, "@/@/cond/then/cond/MatMul") > 0.05);
    assertEquals(0, step.time(CPU, "@/@/cond/else/cond/MatMul"));
    assertFalse(step.workload().step().isGuess());
  }

  @Test
  void aCompiledCallIsChargedToItsOps() throws IOException {
    String[] ops = within("@/@/@_1/", "Sin", "MatMul", "Tanh");
    Profiled step = read("compiled", SESSION);
    assertEquals(inSession("compiled", "@/@/@_1").get(0), step.time(CPU, ops), ROUNDING);
    assertTrue(step.areTogether(ops));
  }

  @Test
  void aTraceOfSeveralStepsGivesTheTimeOfTheMedianOne() throws IOException {
    Profiled step = read("clustered", TRACE);
    XSpace space = XSpace.parseFrom(Files.readAllBytes(path("clustered").resolve(TRACE)));
    XPlane host =
        space.getPlanesList().stream()
            .filter(plane -> plane.getName().equals("/host:CPU"))
            .findFirst()
            .orElseThrow();
    double[] runs =
        host.getLinesList().stream()
            .flatMap(line -> line.getEventsList().stream())
            .filter(
                event ->
                    host.getEventMetadataOrThrow(event.getMetadataId())
                        .getName()
                        .endsWith(":_XlaRun"))
            .mapToDouble(event -> event.getDurationPs() / 1e9)
            .sorted()
            .toArray();
    assertEquals(3, runs.length);
    assertEquals(runs[1], step.total(CPU), ROUNDING);
    assertTrue(step.areTogether(within("@/@/", "Sin", "MatMul", "Tanh", "MatMul_1", "Cos")));
    assertTrue(step.notes().contains("holds 3 steps"), step.notes());
  }

  @ParameterizedTest
  @ValueSource(strings = {SESSION, TRACE})
  void theBatchIsTheProfilesUnlessAnotherIsAskedFor(String profile) {
    Profiled recorded = read("calls", profile);
    assertEquals(256, recorded.workload().step().batch().orElseThrow());
    Profiled larger =
        Profiled.of(
            Model.read(path("calls")),
            path("calls").resolve(profile),
            Step.DEFAULT.withBatch(1024));
    assertEquals(1024, larger.workload().step().batch().orElseThrow());
    assertEquals(4, larger.total(CPU) / recorded.total(CPU), 0.3);
    assertTrue(larger.notes().contains("The profile is of a batch of 256"), larger.notes());
  }

  @ParameterizedTest
  @CsvSource({
    "calls, flow/session.pb",
    "flow, calls/session.pb",
    "flow, calls/host.xplane.pb",
    "keras, calls/host.xplane.pb",
    "compiled, calls/session.pb",
    "keras, compiled/session.pb",
    "keras, clustered/session.pb",
    "flow, clustered/host.xplane.pb",
    "calls, keras/inlined.pb"
  })
  void refusesTheProfileOfAnotherModel(String model, String profile) {
    Exception refusal =
        assertThrows(
            InputException.class, () -> Profiled.of(Model.read(path(model)), path(profile)));
    assertTrue(refusal.getMessage().contains("the profile of another"), refusal.getMessage());
  }

  @Test
  void takesTheNewestProfileOfALogFolderAndPrintsTheShare() throws IOException {
    log("2025_01_31_23_59_59", "host", "flow");
    log("2025_02_01_00_00_00", "host", "calls");
    Run text = plan("text");
    assertEquals(0, text.status(), text.err());
    assertTrue(text.out().contains("100% of the profile's "), text.out());
    assertTrue(text.out().contains("2025_02_01_00_00_00"), text.out());
    JsonNode costs = new ObjectMapper().readTree(plan("json").out()).get("costs");
    assertEquals(1, costs.get("matchedShare").asDouble());
    assertEquals(
        read("calls", TRACE).matched().milliseconds(), costs.get("profileTime").asDouble());
  }

  @Test
  void refusesAFolderWithNoProfileOrWithThoseOfSeveralHosts() throws IOException {
    assertTrue(plan("text").err().contains("holds no xplane.pb"));
    log("2025_02_01_00_00_00", "one", "calls");
    log("2025_02_01_00_00_00", "other", "calls");
    Run run = plan("text");
    assertEquals(2, run.status());
    assertTrue(run.err().contains("other.xplane.pb"), run.err());
  }

  @Test
  void refusesATruncatedTrace() throws IOException {
    byte[] whole = Files.readAllBytes(path("calls").resolve(TRACE));
    Path file = Files.write(folder.resolve(TRACE), Arrays.copyOf(whole, whole.length / 2));
    Exception refusal = assertThrows(InputException.class, () -> new Profile(file));
    assertTrue(refusal.getMessage().contains("is truncated"), refusal.getMessage());
  }

  private void log(String time, String host, String model) throws IOException {
    Path run = Files.createDirectories(folder.resolve("plugins/profile").resolve(time));
    Files.copy(path(model).resolve(TRACE), run.resolve(host + ".xplane.pb"));
  }

  private Run plan(String format) {
    return Run.settle(
        "plan",
        path("calls"),
        "--devices",
        "cpu=2",
        "--objective",
        "makespan",
        "--method",
        "heft",
        "--profile",
        folder,
        "--format",
        format);
  }

  /** Returns the time of each run of the nodes whose names match, in the order recorded. */
  private static List<Double> inSession(String model, String pattern) throws IOException {
    RunMetadata metadata = RunMetadata.parseFrom(Files.readAllBytes(path(model).resolve(SESSION)));
    return metadata.getStepStats().getDevStats(0).getNodeStatsList().stream()
        .filter(node -> node.getNodeName().matches(pattern.replace("@", "StatefulPartitionedCall")))
        .map(node -> (node.getOpEndRelNanos() - node.getOpStartRelNanos()) / 1e6)
        .toList();
  }

  private static String[] within(String scope, String... names) {
    return Arrays.stream(names).map(name -> scope + name).toArray(String[]::new);
  }

  private static Profiled read(String model, String profile) {
    return Profiled.of(Model.read(path(model)), path(model).resolve(profile));
  }

  private static Path path(String name) {
    return Corpus.fixture("profiles/" + name);
  }
}
