package example.bytecode;

import static org.objectweb.asm.Opcodes.*;

import dev.settle.lattice.Bits;
import example.bytecode.Effect.Copy;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Works out the effects of instructions. Few of them differ, so each is made once and shared. */
final class Effects {
  private final IntObjectHashMap<Effect> known = new IntObjectHashMap<>();

  Effect of(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    int operand = operand(node);
    return known.getIfAbsentPut(operand << Byte.SIZE | opcode, () -> of(opcode, operand));
  }

  /** Returns all that an effect depends on beside the opcode: a local's index, or some sizes. */
  private static int operand(AbstractInsnNode node) {
    if (node instanceof VarInsnNode variable) {
      return variable.var;
    } else if (node instanceof FieldInsnNode field) {
      return field.desc.equals("J") || field.desc.equals("D") ? 2 : 1;
    } else if (node instanceof MethodInsnNode call) {
      return Type.getArgumentsAndReturnSizes(call.desc);
    } else if (node instanceof InvokeDynamicInsnNode call) {
      return Type.getArgumentsAndReturnSizes(call.desc);
    } else if (node instanceof MultiANewArrayInsnNode array) {
      return array.dims;
    }
    return node instanceof LdcInsnNode constant ? sizeOf(constant.cst) : 0;
  }

  private static Effect of(int opcode, int operand) {
    return switch (opcode) {
      case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD, RET -> ofVariable(opcode, operand);
      case ISTORE, LSTORE, FSTORE, DSTORE, ASTORE -> ofVariable(opcode, operand);
      case GETSTATIC, LDC -> plain(0, operand);
      case GETFIELD -> plain(1, operand);
      case PUTSTATIC -> plain(operand, 0);
      case PUTFIELD -> plain(1 + operand, 0);
      case INVOKEVIRTUAL, INVOKESPECIAL, INVOKEINTERFACE -> ofCall(operand, true);
      case INVOKESTATIC, INVOKEDYNAMIC -> ofCall(operand, false);
      case MULTIANEWARRAY -> plain(operand, 1);
      case CHECKCAST -> shuffle(1, 0);
      case DUP -> shuffle(1, 0, 0);
      case DUP_X1 -> shuffle(2, 0, 1, 0);
      case DUP_X2 -> shuffle(3, 0, 1, 2, 0);
      case DUP2 -> shuffle(2, 0, 1, 0, 1);
      case DUP2_X1 -> shuffle(3, 0, 1, 2, 0, 1);
      case DUP2_X2 -> shuffle(4, 0, 1, 2, 3, 0, 1);
      case SWAP -> shuffle(2, 1, 0);
      default -> plain(pops(opcode), pushes(opcode));
    };
  }

  private static int sizeOf(Object constant) {
    if (constant instanceof ConstantDynamic dynamic) {
      return dynamic.getSize();
    }
    return constant instanceof Long || constant instanceof Double ? 2 : 1;
  }

  private static Effect plain(int pops, int pushes) {
    return new Effect(pops, pushes, List.of(), Bits.EMPTY);
  }

  /** Pushes some of the popped words again. They are given by their old depths, the top first. */
  private static Effect shuffle(int pops, int... depths) {
    List<Copy> copies = new ArrayList<>();
    for (int i = 0; i < depths.length; i++) {
      copies.add(new Copy(Slots.stack(depths[i]), Slots.stack(i)));
    }
    return new Effect(pops, depths.length, List.copyOf(copies), Bits.EMPTY);
  }

  private static Effect ofVariable(int opcode, int index) {
    int local = Slots.local(index);
    return switch (opcode) {
      case ALOAD -> new Effect(0, 1, List.of(new Copy(local, Slots.TOP)), Bits.EMPTY);
      case ASTORE -> new Effect(1, 0, List.of(new Copy(Slots.TOP, local)), Bits.of(local));
      case ISTORE, FSTORE -> new Effect(1, 0, List.of(), Bits.of(local));
      case LSTORE, DSTORE -> new Effect(2, 0, List.of(), Bits.of(local, Slots.local(index + 1)));
      case LLOAD, DLOAD -> plain(0, 2);
      default -> plain(0, 1);
    };
  }

  private static Effect ofCall(int sizes, boolean hasReceiver) {
    // ASM packs two sizes, and counts a receiver whether there is one or not.
    int words = sizes >> 2;
    return plain(hasReceiver ? words : words - 1, sizes & 3);
  }

  private static int pops(int opcode) {
    return switch (opcode) {
      case NOP, ACONST_NULL, ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4 -> 0;
      case ICONST_5, LCONST_0, LCONST_1, FCONST_0, FCONST_1, FCONST_2, DCONST_0, DCONST_1 -> 0;
      case BIPUSH, SIPUSH, IINC, GOTO, RETURN, NEW -> 0;
      case POP, INEG, FNEG, I2L, I2F, I2D, F2I, F2L, F2D, I2B, I2C, I2S -> 1;
      case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE, IFNULL, IFNONNULL, TABLESWITCH, LOOKUPSWITCH -> 1;
      case IRETURN, FRETURN, ARETURN, ATHROW, MONITORENTER, MONITOREXIT -> 1;
      case NEWARRAY, ANEWARRAY, ARRAYLENGTH, INSTANCEOF -> 1;
      case IASTORE, FASTORE, AASTORE, BASTORE, CASTORE, SASTORE, LSHL, LSHR, LUSHR -> 3;
      case LADD, LSUB, LMUL, LDIV, LREM, LAND, LOR, LXOR, LCMP, LASTORE -> 4;
      case DADD, DSUB, DMUL, DDIV, DREM, DCMPL, DCMPG, DASTORE -> 4;
      default -> 2;
    };
  }

  private static int pushes(int opcode) {
    return switch (opcode) {
      case NOP, POP, POP2, IINC, GOTO, TABLESWITCH, LOOKUPSWITCH, MONITORENTER, MONITOREXIT -> 0;
      case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE -> 0;
      case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE, IFNULL, IFNONNULL, IF_ACMPEQ, IF_ACMPNE -> 0;
      case IF_ICMPEQ, IF_ICMPNE, IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE -> 0;
      case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN, RETURN, ATHROW -> 0;
      case LCONST_0, LCONST_1, LALOAD, LADD, LSUB, LMUL, LDIV, LREM, LNEG, I2L, F2L, D2L -> 2;
      case DCONST_0, DCONST_1, DALOAD, DADD, DSUB, DMUL, DDIV, DREM, DNEG, I2D, F2D, L2D -> 2;
      case LSHL, LSHR, LUSHR, LAND, LOR, LXOR -> 2;
      default -> 1;
    };
  }
}
