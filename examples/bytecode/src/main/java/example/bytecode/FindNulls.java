package example.bytecode;

import dev.settle.dataflow.GraphChain;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.ListedGraph;
import dev.settle.dataflow.Solver;
import dev.settle.lattice.Bits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.objectweb.asm.tree.ClassNode;

/** Prints each possible null dereference in some jars, with the chain that leads to it. */
public final class FindNulls {
  /**
   * A possible null dereference.
   *
   * @param chain the places that the null passes, from the one where it was written
   */
  record Finding(String message, List<String> chain) {}

  private FindNulls() {}

  /** Takes jars, folders of classes, or parts of this JDK such as {@code jrt:/java.base}. */
  public static void main(String[] inputs) {
    if (inputs.length == 0) {
      fail("name a jar, a folder of classes, or jrt:/java.base");
    }
    List<ClassNode> classes = new ArrayList<>();
    try {
      for (String input : inputs) {
        classes.addAll(ClassFiles.read(input));
      }
    } catch (IOException failure) {
      fail(failure.getMessage());
    }
    ListedGraph<Instruction, Edge> graph = ControlFlow.of(new Hierarchy(classes));
    List<Finding> findings = find(graph, new Solver().withAllContexts());
    for (Finding finding : findings) {
      System.out.println(finding.message());
      System.out.println("    null at " + String.join("\n    then    ", finding.chain()));
    }
    System.out.printf(
        "%d possible null dereferences in %d classes, %d instructions%n",
        findings.size(), classes.size(), graph.vertices().size());
  }

  private static void fail(Object message) {
    System.err.println("error: " + message);
    System.exit(2);
  }

  static List<Finding> find(ListedGraph<Instruction, Edge> graph, Solver solver) {
    GraphSolution<Instruction, Bits> nulls = solver.solve(graph, Nulls.ANALYSIS);
    // A compiler copies a finally block for each way into it.
    Map<String, Finding> findings = new LinkedHashMap<>();
    for (Instruction instruction : graph.vertices()) {
      OptionalInt slot = instruction.dereferenced();
      if (slot.isPresent() && nulls.before(instruction).contains(slot.getAsInt())) {
        Bits part = Bits.of(slot.getAsInt());
        findings.computeIfAbsent(
            instruction + ": " + instruction.action() + " may meet null",
            message -> new Finding(message, lines(nulls.whyBefore(instruction, part).get(0))));
      }
    }
    return List.copyOf(findings.values());
  }

  /** Lists the lines at which the null is on the stack. At the others it only waits in a local. */
  private static List<String> lines(GraphChain<Instruction, Bits> chain) {
    List<String> lines = new ArrayList<>();
    for (GraphChain.Hop<Instruction, Bits> hop : chain.steps()) {
      String line = hop.vertex().toString();
      boolean isOnStack = !Slots.locals(hop.fact()).equals(hop.fact());
      if (isOnStack && (lines.isEmpty() || !lines.get(lines.size() - 1).equals(line))) {
        lines.add(line);
      }
    }
    return lines;
  }
}
