package example.bytecode;

import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.TABLESWITCH;

import dev.settle.dataflow.EdgeRole;
import example.bytecode.Edge.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jgrapht.Graph;
import org.jgrapht.graph.AbstractBaseGraph;
import org.jgrapht.graph.DefaultGraphSpecificsStrategy;
import org.jgrapht.graph.DefaultGraphType;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Builds control-flow graphs of instructions. */
final class ControlFlow {
  /**
   * A {@code DirectedPseudograph} without its index of edges by their ends, which is not needed.
   */
  private final Graph<Instruction, Edge> graph =
      new AbstractBaseGraph<>(
          null,
          null,
          DefaultGraphType.directedPseudograph(),
          new DefaultGraphSpecificsStrategy<>()) {};

  private ControlFlow() {}

  static Graph<Instruction, Edge> of(Method method) {
    ControlFlow flow = new ControlFlow();
    flow.addMethod(method);
    return flow.graph;
  }

  /** Returns one graph of all methods, with their calls and the returns of references. */
  static Graph<Instruction, Edge> of(Hierarchy classes) {
    ControlFlow flow = new ControlFlow();
    classes.methods().forEach(flow::addMethod);
    classes.methods().forEach(method -> flow.addCalls(method, classes));
    return flow.graph;
  }

  private void addMethod(Method method) {
    List<Instruction> code = method.code;
    code.forEach(graph::addVertex);
    for (int i = 0; i < code.size(); i++) {
      Instruction from = code.get(i);
      if (fallsThrough(from.opcode()) && i + 1 < code.size()) {
        add(from, code.get(i + 1), Kind.NEXT, EdgeRole.LOCAL);
      }
      labels(from.node).forEach(label -> add(from, method.at(label), Kind.JUMP, EdgeRole.LOCAL));
    }
    for (TryCatchBlockNode block : method.node.tryCatchBlocks) {
      for (int i = method.indexOf(block.start); i < method.indexOf(block.end); i++) {
        add(code.get(i), method.at(block.handler), Kind.EXCEPTION, EdgeRole.LOCAL);
      }
    }
  }

  private static boolean fallsThrough(int opcode) {
    return switch (opcode) {
      case GOTO, TABLESWITCH, LOOKUPSWITCH, ATHROW -> false;
      default -> opcode < IRETURN || opcode > RETURN;
    };
  }

  private static List<LabelNode> labels(AbstractInsnNode node) {
    List<LabelNode> labels = new ArrayList<>();
    if (node instanceof JumpInsnNode jump) {
      labels.add(jump.label);
    } else if (node instanceof TableSwitchInsnNode table) {
      labels.addAll(table.labels);
      labels.add(table.dflt);
    } else if (node instanceof LookupSwitchInsnNode lookup) {
      labels.addAll(lookup.labels);
      labels.add(lookup.dflt);
    }
    return labels;
  }

  private void addCalls(Method caller, Hierarchy classes) {
    for (int i = 0; i + 1 < caller.code.size(); i++) {
      Instruction site = caller.code.get(i);
      if (site.node instanceof MethodInsnNode call && !site.isRequireNonNull()) {
        for (Method callee : classes.targets(call)) {
          addCall(site, callee, caller.code.get(i + 1));
        }
      }
    }
  }

  private void addCall(Instruction site, Method callee, Instruction next) {
    if (!callee.code.isEmpty()) {
      add(site, callee.code.get(0), Kind.CALL, new EdgeRole.Call(site));
    }
    for (Instruction exit : callee.code) {
      if (exit.opcode() == ARETURN) {
        add(exit, next, Kind.RETURN, new EdgeRole.Return(site));
      }
    }
  }

  private void add(Instruction from, Instruction to, Kind kind, EdgeRole role) {
    graph.addEdge(from, to, new Edge(from, to, kind, role));
  }
}
