package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.verify.Verifier;
import dev.settle.lattice.device.DeviceId;
import dev.settle.lattice.device.DeviceName;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.properties.generators.Devices;
import dev.settle.properties.generators.Program;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.trace.Moment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** The generators make what they promise, and it is valid. */
@StatisticsReport(onFailureOnly = true)
class GeneratorsTest {
  @Provide
  Arbitrary<Program> programs() {
    return Programs.standard().arbitrary();
  }

  @Provide
  Arbitrary<Program> editedPrograms() {
    return Programs.standard().withEdits();
  }

  @Provide
  Arbitrary<Program> arithmetic() {
    return Programs.arithmetic().arbitrary();
  }

  @Provide
  Arbitrary<DeviceSet> sets() {
    return Devices.finiteSets();
  }

  @Provide
  Arbitrary<DeviceName> names() {
    return Devices.names();
  }

  @Law(value = "each shape of graph occurs", tries = 500)
  void everyShapeOccurs(@ForAll("programs") Program program) {
    OpGraph graph = program.build();
    for (Shape shape : Shape.values()) {
      cover(shape.toString(), shape.occursIn(graph), 1);
    }
  }

  @Law(value = "most programs run for a while, and many go round a loop", tries = 300)
  void programsReallyRun(@ForAll("arithmetic") Program program) {
    List<Value> defined = new ArrayList<>();
    new Interpreter().run(program.build(), new Random(0), (value, held) -> defined.add(value));
    cover("ten values", defined.size() >= 10, 50);
    cover("a value twice", Set.copyOf(defined).size() < defined.size(), 15);
  }

  @Provide
  Arbitrary<Program> memory() {
    return Programs.memory().arbitrary();
  }

  @Law(value = "programs on memory are valid, and many read what they wrote", tries = 150)
  void memoryIsReallyUsed(@ForAll("memory") Program program) {
    OpGraph graph = program.build();
    Verifier.verify(graph);
    List<Moment> moments = new Interpreter().traces(graph, new Random(0)).get(0).moments();
    Moment end = moments.get(moments.size() - 1);
    cover(
        "a read of something written",
        end.pastAccesses(MemoryAccess.Kind.READ).stream()
            .anyMatch(read -> end.lastWriter(read.buffer(), read.elements().get(0)).isPresent()),
        10);
  }

  @Law(value = "each kind of edit occurs, and leaves the graph valid", tries = 500)
  void editsKeepGraphsValid(@ForAll("editedPrograms") Program program) {
    Program.History history = program.history();
    Verifier.verify(history.graph());
    String done =
        history.edits().stream().map(Program.Edit::apply).collect(Collectors.joining("; "));
    Verifier.verify(history.graph());
    for (String kind :
        List.of(
            "put",
            "remove the device",
            "change the value",
            "give",
            "place",
            "visibility",
            "operand",
            "add ops",
            "erase",
            "move ",
            "redirect",
            "replace")) {
      cover(kind, Pattern.compile("\\b" + kind).matcher(done).find(), 1);
    }
  }

  @Law(value = "a program builds the same graph every time", tries = 50)
  void buildingIsRepeatable(@ForAll("programs") Program program) {
    assertEquals(program.toString(), program.toString());
  }

  @Law("device sets reach past 64 and 128 devices")
  void setsCrossWordBoundaries(@ForAll("sets") DeviceSet devices) {
    cover("empty", devices.isEmpty(), 1);
    cover("more than 64", devices.size() > 64, 1);
    cover("more than 128", devices.size() > 128, 0.5);
    cover("device 64", devices.contains(new DeviceId(64)), 1);
    cover("device 128", devices.contains(new DeviceId(128)), 1);
  }

  @Law(value = "both full and partial device names occur", tries = 500)
  void namesAreFullAndPartial(@ForAll("names") DeviceName name) {
    cover("full", name.isFull(), 2);
    cover("partial", !name.isFull(), 2);
  }

  private static void cover(String label, boolean occurs, double leastPercentage) {
    Statistics.label(label)
        .collect(occurs)
        .coverage(coverage -> coverage.check(true).percentage(share -> share >= leastPercentage));
  }
}
