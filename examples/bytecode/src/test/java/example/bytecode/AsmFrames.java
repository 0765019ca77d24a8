package example.bytecode;

import dev.settle.lattice.Bits;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * The problem of {@link BlockFrames} for ASM's analyzer. It extends ASM's cheapest interpreter by
 * one constant, so it makes no values.
 */
final class AsmFrames extends BasicInterpreter {
  private static final BasicValue RESULT = new BasicValue(Type.getObjectType("Result"));

  private AsmFrames() {
    super(ASM9);
  }

  /** Returns the frame before each node, labels included, or null where nothing leads. */
  static Frame<BasicValue>[] of(String owner, MethodNode method) {
    try {
      return new Analyzer<>(new AsmFrames()).analyze(owner, method);
    } catch (AnalyzerException malformed) {
      throw new IllegalArgumentException(malformed);
    }
  }

  /** Returns the slots of a frame that may hold a call's result. */
  static Bits results(Frame<BasicValue> frame) {
    Bits slots = Bits.EMPTY;
    if (frame == null) {
      return slots;
    }
    for (int local = 0; local < frame.getLocals(); local++) {
      slots = frame.getLocal(local) == RESULT ? slots.with(Slots.local(local)) : slots;
    }
    int depth = 0;
    for (int i = frame.getStackSize() - 1; i >= 0; i--) {
      slots = frame.getStack(i) == RESULT ? slots.with(Slots.stack(depth)) : slots;
      depth += frame.getStack(i).getSize();
    }
    return slots;
  }

  @Override
  public BasicValue naryOperation(AbstractInsnNode node, List<? extends BasicValue> values)
      throws AnalyzerException {
    BasicValue value = super.naryOperation(node, values);
    return node instanceof MethodInsnNode && value == BasicValue.REFERENCE_VALUE ? RESULT : value;
  }

  @Override
  public BasicValue unaryOperation(AbstractInsnNode node, BasicValue value)
      throws AnalyzerException {
    return node.getOpcode() == CHECKCAST ? value : super.unaryOperation(node, value);
  }

  @Override
  public BasicValue merge(BasicValue a, BasicValue b) {
    return a == RESULT || b == RESULT ? RESULT : super.merge(a, b);
  }
}
