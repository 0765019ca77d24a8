package example.bytecode;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** A method and its instructions, of which an abstract or native one has none. */
final class Method {
  final ClassNode owner;
  final MethodNode node;
  final List<Instruction> code = new ArrayList<>();

  /** For each of ASM's nodes, labels included, the index of the first instruction from there on. */
  private final int[] indexes;

  /** Lists the instructions. {@code share} may replace an effect by an equal one. */
  Method(ClassNode owner, MethodNode node, UnaryOperator<Effect> share) {
    this.owner = owner;
    this.node = node;
    this.indexes = new int[node.instructions.size()];
    int line = 0;
    int position = 0;
    for (AbstractInsnNode each : node.instructions) {
      indexes[position++] = code.size();
      if (each instanceof LineNumberNode number) {
        line = number.line;
      } else if (each.getOpcode() >= 0) {
        code.add(new Instruction(this, each, share.apply(Effect.of(each)), line));
      }
    }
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
