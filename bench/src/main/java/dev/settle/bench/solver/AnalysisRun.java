package dev.settle.bench.solver;

import com.sun.management.OperatingSystemMXBean;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Analyses;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Width;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import dev.settle.lattice.device.DeviceId;
import dev.settle.lattice.device.DeviceSet;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * Settle's side of {@code mlir-analyses.cpp}, with the same arguments and output: {@code ANALYSIS
 * FILE.mlir SOLVES [FACTS]}. CPU time is that of the whole process, the JIT compiler included.
 */
public final class AnalysisRun {
  private static final String DENSE = "last-device";

  private AnalysisRun() {}

  /** Prints the times of each solve, of which the first also loads the analysis and the solver. */
  public static void main(String[] args) throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    String name = args[0];
    OpGraph graph = MlirReader.read(Path.of(args[1]));
    for (int left = Integer.parseInt(args[2]); left > 0; left--) {
      long cpu = system.getProcessCpuTime();
      long wall = System.nanoTime();
      OpAnalysis<?> analysis =
          name.equals(DENSE) ? LastDevice.ANALYSIS : Analyses.named(name).orElseThrow();
      Solution solution = new Solver().solve(graph, analysis);
      double wallMs = (System.nanoTime() - wall) / 1e6;
      double cpuMs = (system.getProcessCpuTime() - cpu) / 1e6;
      System.out.printf(Locale.ROOT, "wall_ms=%.2f cpu_ms=%.2f%n", wallMs, cpuMs);
      if (left == 1 && args.length > 3) {
        Files.write(Path.of(args[3]), facts(name, solution));
      }
    }
  }

  private static List<String> facts(String name, Solution solution) {
    return switch (name) {
      case "constants" -> ofValues(solution, value -> constant(solution, value));
      case "ranges" -> ofValues(solution, value -> range(solution, value));
      case "liveness" ->
          ofValues(solution, value -> solution.get(Liveness.ANALYSIS, value) ? "any" : "dead");
      default -> lastDevices(solution);
    };
  }

  private static List<String> ofValues(Solution solution, Function<Value, String> fact) {
    List<Value> values = new ArrayList<>();
    for (Op op : solution.graph().module().preOrder()) {
      values.addAll(op.results());
      op.regions().stream()
          .flatMap(region -> region.blocks().stream())
          .forEach(block -> values.addAll(block.arguments()));
    }
    return values.stream().map(fact).toList();
  }

  private static String constant(Solution solution, Value value) {
    Flat<Attribute> fact = solution.get(Constants.ANALYSIS, value);
    return fact.value().map(AnalysisRun::spell).orElse(fact.isTop() ? "any" : "dead");
  }

  private static String spell(Attribute constant) {
    if (constant instanceof Attribute.Bool truth) {
      return truth.value() ? "1" : "0";
    }
    return constant instanceof Attribute.Int number ? number.value().toString() : "constant";
  }

  private static String range(Solution solution, Value value) {
    if (Width.of(value.type()).isEmpty()) {
      return "other";
    }
    Interval fact = solution.get(Ranges.ANALYSIS, value).intersection(Ranges.ofType(value.type()));
    return fact.isEmpty() ? "dead" : fact.min() + " " + fact.max();
  }

  private static List<String> lastDevices(Solution solution) {
    OpGraph graph = solution.graph();
    return graph.ops().stream()
        .filter(op -> op.device().isPresent())
        .map(op -> bits(graph, solution.before(LastDevice.ANALYSIS, op)))
        .map(Long::toUnsignedString)
        .toList();
  }

  /** The generated programs have the GPUs from 0 to 63. */
  private static long bits(OpGraph graph, DeviceSet devices) {
    long bits = 0;
    for (DeviceId device : devices) {
      bits |= 1L << Integer.parseInt(graph.deviceNames().name(device).replaceFirst(".*:", ""));
    }
    return bits;
  }

  /** The devices on which the latest op that names a device may have run. */
  private static final class LastDevice {
    static final DenseAnalysis<DeviceSet> ANALYSIS =
        DenseAnalysis.forward(DENSE, DeviceSet.UNION, (op, fact, at) -> op.devices().orElse(fact))
            .boundary(op -> DeviceSet.EMPTY);
  }
}
