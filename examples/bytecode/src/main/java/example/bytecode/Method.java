package example.bytecode;

import static org.objectweb.asm.Opcodes.ARETURN;

import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.Solver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** A method and its instructions, of which an abstract or native one has none. */
final class Method {
  final ClassNode owner;
  final MethodNode node;
  final List<Instruction> code;
  final List<Instruction> referenceReturns = new ArrayList<>();

  /** For each of ASM's nodes, labels included, the index of the first instruction from there on. */
  private final int[] indexes;

  private @Nullable List<Aliases> aliases;

  Method(ClassNode owner, MethodNode node, Effects effects) {
    this.owner = owner;
    this.node = node;
    this.code = new ArrayList<>(node.instructions.size());
    this.indexes = new int[node.instructions.size()];
    int line = 0;
    int position = 0;
    for (AbstractInsnNode each : node.instructions) {
      indexes[position++] = code.size();
      if (each instanceof LineNumberNode number) {
        line = number.line;
      } else if (each.getOpcode() >= 0) {
        Instruction instruction = new Instruction(this, code.size(), each, effects.of(each), line);
        code.add(instruction);
        if (instruction.opcode() == ARETURN) {
          referenceReturns.add(instruction);
        }
      }
    }
  }

  /** Solves for them when first asked, since no null gets into most methods. */
  List<Aliases> aliases() {
    if (aliases == null) {
      GraphSolution<Instruction, Aliases> solution =
          new Solver().solve(ControlFlow.of(this), Aliases.ANALYSIS);
      aliases = code.stream().map(solution::before).toList();
    }
    return aliases;
  }

  int indexOf(LabelNode label) {
    return indexes[node.instructions.indexOf(label)];
  }

  Instruction at(LabelNode label) {
    return code.get(indexOf(label));
  }

  @Override
  public String toString() {
    return owner.name.replace('/', '.') + "." + node.name;
  }
}
