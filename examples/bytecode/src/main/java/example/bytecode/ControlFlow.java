package example.bytecode;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.TABLESWITCH;

import dev.settle.dataflow.EdgeRole;
import dev.settle.dataflow.ListedGraph;
import example.bytecode.Edge.Kind;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Builds control-flow graphs of instructions. */
final class ControlFlow {
  private final ListedGraph<Instruction, Edge> graph =
      new ListedGraph<>(new ArrayList<>(), new ArrayList<>(), Edge::from, Edge::to);

  private ControlFlow() {}

  static ListedGraph<Instruction, Edge> of(Method method) {
    ControlFlow flow = new ControlFlow();
    flow.addMethod(method);
    return flow.graph;
  }

  /** Returns one graph of all methods, with their calls and the returns of references. */
  static ListedGraph<Instruction, Edge> of(Hierarchy classes) {
    ControlFlow flow = new ControlFlow();
    classes.methods().forEach(flow::addMethod);
    classes.methods().forEach(method -> flow.addCalls(method, classes));
    return flow.graph;
  }

  private void addMethod(Method method) {
    List<Instruction> code = method.code;
    graph.vertices().addAll(code);
    for (int i = 0; i < code.size(); i++) {
      Instruction from = code.get(i);
      if (fallsThrough(from.opcode()) && i + 1 < code.size()) {
        add(from, code.get(i + 1), Kind.NEXT, EdgeRole.LOCAL);
      }
      for (LabelNode label : labels(from.node)) {
        add(from, method.at(label), Kind.JUMP, EdgeRole.LOCAL);
      }
    }
    for (TryCatchBlockNode block : method.node.tryCatchBlocks) {
      for (int i = method.indexOf(block.start); i < method.indexOf(block.end); i++) {
        add(code.get(i), method.at(block.handler), Kind.EXCEPTION, EdgeRole.LOCAL);
      }
    }
  }

  static boolean fallsThrough(int opcode) {
    return switch (opcode) {
      case GOTO, TABLESWITCH, LOOKUPSWITCH, ATHROW -> false;
      default -> opcode < IRETURN || opcode > RETURN;
    };
  }

  /** Returns where an instruction may jump. */
  static List<LabelNode> labels(AbstractInsnNode node) {
    if (node instanceof JumpInsnNode jump) {
      return List.of(jump.label);
    } else if (node instanceof TableSwitchInsnNode table) {
      return withDefault(table.labels, table.dflt);
    } else if (node instanceof LookupSwitchInsnNode lookup) {
      return withDefault(lookup.labels, lookup.dflt);
    }
    return List.of();
  }

  private static List<LabelNode> withDefault(List<LabelNode> cases, LabelNode otherwise) {
    List<LabelNode> labels = new ArrayList<>(cases);
    labels.add(otherwise);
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
    for (Instruction exit : callee.referenceReturns) {
      add(exit, next, Kind.RETURN, new EdgeRole.Return(site));
    }
  }

  private void add(Instruction from, Instruction to, Kind kind, EdgeRole role) {
    graph.edges().add(new Edge(from, to, kind, role));
  }
}
