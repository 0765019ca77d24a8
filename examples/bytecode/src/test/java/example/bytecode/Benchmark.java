package example.bytecode;

import com.sun.management.OperatingSystemMXBean;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.ListedGraph;
import dev.settle.dataflow.Solver;
import dev.settle.lattice.Bits;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The measurements of {@code bench/bytecode/run.py}. Each line that it prints is a name and
 * numbers: for a timed step, milliseconds by the clock and of the whole process's CPU time.
 */
public final class Benchmark {
  private static final OperatingSystemMXBean SYSTEM =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  /** Keeps the compiler from dropping work whose result is not used. */
  private static volatile Object sink;

  private Benchmark() {}

  /** Takes {@code frames INPUT ROUNDS}, {@code settle INPUT} or {@code heros INPUT THREADS}. */
  public static void main(String[] arguments) throws IOException {
    List<ClassNode> classes = ClassFiles.read(arguments[1]);
    // ASM numbers a method's nodes when first asked. That, and collecting, belong to the parsing.
    eachMethod(classes, (type, method) -> method.instructions.get(0));
    System.gc();
    switch (arguments[0]) {
      case "frames" -> frames(classes, Integer.parseInt(arguments[2]));
      case "settle" -> settle(classes);
      case "heros" -> heros(classes, Integer.parseInt(arguments[2]));
      default -> throw new IllegalArgumentException("no such measurement: " + arguments[0]);
    }
    for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
      if (line.startsWith("VmHWM:")) {
        System.out.println("peak " + Long.parseLong(line.replaceAll("\\D", "")) / 1024);
      }
    }
  }

  private static void frames(List<ClassNode> classes, int rounds) {
    for (int round = 0; round < rounds; round++) {
      Effects effects = new Effects();
      timed("asm", () -> eachMethod(classes, (type, method) -> AsmFrames.of(type.name, method)));
      timed(
          "settle",
          () ->
              eachMethod(
                  classes, (type, method) -> BlockFrames.of(new Method(type, method, effects))));
    }
    System.out.println("differences " + differingFrames(classes));
  }

  /** Runs an analysis on each method that has code, and returns how many there are. */
  private static int eachMethod(
      List<ClassNode> classes, BiFunction<ClassNode, MethodNode, Object> analysis) {
    int methods = 0;
    for (ClassNode type : classes) {
      for (MethodNode method : type.methods) {
        if (method.instructions.size() > 0) {
          sink = analysis.apply(type, method);
          methods++;
        }
      }
    }
    return methods;
  }

  static int differingFrames(List<ClassNode> classes) {
    int differences = 0;
    for (Method method : new Hierarchy(classes).methods()) {
      var theirs = AsmFrames.of(method.owner.name, method.node);
      Bits[] ours = BlockFrames.of(method);
      for (Instruction instruction : method.code) {
        Bits expected =
            AsmFrames.results(theirs[method.node.instructions.indexOf(instruction.node)]);
        differences += expected.equals(ours[instruction.index]) ? 0 : 1;
      }
    }
    return differences;
  }

  private static ListedGraph<Instruction, Edge> graph(List<ClassNode> classes) {
    return timed("graph", () -> ControlFlow.of(new Hierarchy(classes)));
  }

  private static void settle(List<ClassNode> classes) {
    ListedGraph<Instruction, Edge> graph = graph(classes);
    GraphSolution<Instruction, Bits> nulls =
        timed("solve", () -> new Solver().withAllContexts().solve(graph, Nulls.ANALYSIS));
    printAnswer(graph, nulls::before);
  }

  private static void heros(List<ClassNode> classes, int threads) {
    ListedGraph<Instruction, Edge> graph = graph(classes);
    printAnswer(graph, timed("solve", () -> HerosNulls.solve(new HerosFlow(graph), threads)));
  }

  /** Prints the number of instructions, of slots that may be null, and a checksum of them all. */
  private static void printAnswer(
      ListedGraph<Instruction, Edge> graph, Function<Instruction, Bits> nulls) {
    long slots = 0;
    int checksum = 0;
    for (Instruction instruction : graph.vertices()) {
      Bits before = nulls.apply(instruction);
      slots += before.size();
      checksum = 1_000_003 * checksum + before.hashCode();
    }
    System.out.println("answer " + graph.vertices().size() + " " + slots + " " + checksum);
  }

  private static <T> T timed(String name, Supplier<T> work) {
    long cpu = SYSTEM.getProcessCpuTime();
    long clock = System.nanoTime();
    T result = work.get();
    long clockMs = (System.nanoTime() - clock) / 1_000_000;
    long cpuMs = (SYSTEM.getProcessCpuTime() - cpu) / 1_000_000;
    System.out.println(name + " " + clockMs + " " + cpuMs);
    return result;
  }
}
