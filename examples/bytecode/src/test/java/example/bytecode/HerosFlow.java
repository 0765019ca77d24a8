package example.bytecode;

import static org.objectweb.asm.Opcodes.ARETURN;

import dev.settle.dataflow.ListedGraph;
import example.bytecode.Edge.Kind;
import heros.InterproceduralCFG;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.MethodInsnNode;

/** The graph as Heros asks about it. The methods that throw are those that it does not call. */
final class HerosFlow implements InterproceduralCFG<Instruction, Method> {
  /** For each method, the edges that leave each instruction. Heros finds the returns itself. */
  private final Map<Method, List<List<Edge>>> edges = new LinkedHashMap<>();

  HerosFlow(ListedGraph<Instruction, Edge> graph) {
    for (Instruction instruction : graph.vertices()) {
      edges
          .computeIfAbsent(instruction.method, method -> new ArrayList<>())
          .add(new ArrayList<>(1));
    }
    for (Edge edge : graph.edges()) {
      if (edge.kind() != Kind.RETURN) {
        edgesFrom(edge.from()).add(edge);
      }
    }
  }

  Set<Method> methods() {
    return edges.keySet();
  }

  List<Edge> edgesFrom(Instruction instruction) {
    return edges.get(instruction.method).get(instruction.index);
  }

  @Override
  public Method getMethodOf(Instruction instruction) {
    return instruction.method;
  }

  @Override
  public List<Instruction> getSuccsOf(Instruction instruction) {
    List<Instruction> successors = new ArrayList<>(2);
    for (Edge edge : edgesFrom(instruction)) {
      if (edge.kind() != Kind.CALL) {
        successors.add(edge.to());
      }
    }
    return successors;
  }

  @Override
  public Collection<Method> getCalleesOfCallAt(Instruction site) {
    List<Method> callees = new ArrayList<>(2);
    for (Edge edge : edgesFrom(site)) {
      if (edge.kind() == Kind.CALL) {
        callees.add(edge.to().method);
      }
    }
    return callees;
  }

  @Override
  public Collection<Instruction> getStartPointsOf(Method method) {
    return List.of(method.code.get(0));
  }

  @Override
  public Collection<Instruction> getReturnSitesOfCallAt(Instruction site) {
    return getSuccsOf(site);
  }

  @Override
  public boolean isCallStmt(Instruction instruction) {
    return instruction.node instanceof MethodInsnNode;
  }

  @Override
  public boolean isExitStmt(Instruction instruction) {
    return instruction.opcode() == ARETURN;
  }

  @Override
  public boolean isStartPoint(Instruction instruction) {
    return instruction.index == 0;
  }

  @Override
  public List<Instruction> getPredsOf(Instruction instruction) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Collection<Instruction> getCallersOf(Method method) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Set<Instruction> getCallsFromWithin(Method method) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Set<Instruction> allNonCallStartNodes() {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isFallThroughSuccessor(Instruction from, Instruction to) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isBranchTarget(Instruction from, Instruction to) {
    throw new UnsupportedOperationException();
  }
}
