package example.bytecode;

import static org.objectweb.asm.Opcodes.*;

import java.util.OptionalInt;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** A vertex of the graph: one instruction of one method. */
final class Instruction {
  final Method method;

  /** Its place in the method's code. */
  final int index;

  final AbstractInsnNode node;
  final Effect effect;
  private final int opcode;

  /** The line of source, or 0 if the class was compiled without. */
  private final int line;

  Instruction(Method method, int index, AbstractInsnNode node, Effect effect, int line) {
    this.method = method;
    this.index = index;
    this.node = node;
    this.effect = effect;
    this.opcode = node.getOpcode();
    this.line = line;
  }

  int opcode() {
    return opcode;
  }

  /** Returns the slots that hold the same reference before this instruction. */
  Aliases aliases() {
    return method.aliases().get(index);
  }

  /** Returns the slot that makes this instruction throw if it is null. */
  OptionalInt dereferenced() {
    boolean dereferences =
        switch (opcode()) {
          case GETFIELD, PUTFIELD, INVOKEVIRTUAL, INVOKEINTERFACE, INVOKESPECIAL -> true;
          case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD -> true;
          case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE -> true;
          case ARRAYLENGTH, ATHROW, MONITORENTER, MONITOREXIT -> true;
          default -> isRequireNonNull();
        };
    // It is always the first operand.
    return dereferences ? OptionalInt.of(Slots.stack(effect.pops() - 1)) : OptionalInt.empty();
  }

  boolean isRequireNonNull() {
    return opcode == INVOKESTATIC
        && node instanceof MethodInsnNode call
        && call.owner.equals("java/util/Objects")
        && call.name.equals("requireNonNull");
  }

  /** Says what an instruction that dereferences does. */
  String action() {
    if (node instanceof MethodInsnNode call) {
      return "call of " + call.name;
    } else if (node instanceof FieldInsnNode field) {
      return "access to field " + field.name;
    }
    return switch (opcode()) {
      case ATHROW -> "throw";
      case MONITORENTER, MONITOREXIT -> "synchronization";
      default -> "access to an array";
    };
  }

  /** Returns the class, method and line, as a stack trace has them. */
  @Override
  public String toString() {
    String file = method.owner.sourceFile == null ? "Unknown Source" : method.owner.sourceFile;
    return method + "(" + file + (line > 0 ? ":" + line : "") + ")";
  }
}
