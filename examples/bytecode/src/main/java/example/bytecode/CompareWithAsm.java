package example.bytecode;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.NEW;

import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.ListedGraph;
import dev.settle.dataflow.Solver;
import dev.settle.lattice.Bits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Holds Settle against ASM's own {@link Analyzer}, on a problem that both can state: within a
 * method, which slots may hold the result of a certain kind of instruction. The two share neither
 * the graph, nor the meaning of instructions, nor the fixpoint.
 */
public final class CompareWithAsm {
  /** Nulls are rare, so the other kinds are there to put most references to the test. */
  private static final List<Predicate<AbstractInsnNode>> KINDS =
      List.of(
          node -> node.getOpcode() == ACONST_NULL,
          node -> node.getOpcode() == NEW || node.getOpcode() == AALOAD || readsReference(node),
          node ->
              node instanceof MethodInsnNode call && isReference(Type.getReturnType(call.desc)));

  /** Keeps the instruction that first made a value, through all its copies. */
  private static final class Producers extends SourceInterpreter {
    Producers() {
      super(ASM9);
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode node, SourceValue value) {
      return value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode node, SourceValue value) {
      return node.getOpcode() == CHECKCAST ? value : super.unaryOperation(node, value);
    }
  }

  final List<String> differences = new ArrayList<>();
  long methods;
  long frames;

  /** How many slots both found to hold a result. */
  long slots;

  /** Takes the same inputs as {@link FindNulls}, and fails if there is a difference. */
  public static void main(String[] inputs) throws IOException, AnalyzerException {
    CompareWithAsm comparison = new CompareWithAsm();
    for (String input : inputs) {
      comparison.compare(input);
    }
    comparison.differences.forEach(System.out::println);
    System.out.printf(
        "%d differences in %d methods, %d frames, %d marked slots%n",
        comparison.differences.size(), comparison.methods, comparison.frames, comparison.slots);
    if (!comparison.differences.isEmpty()) {
      System.exit(1);
    }
  }

  void compare(String input) throws IOException, AnalyzerException {
    for (Method method : new Hierarchy(ClassFiles.read(input)).methods()) {
      compare(method);
    }
  }

  private void compare(Method method) throws AnalyzerException {
    Frame<SourceValue>[] theirs = framesOf(method);
    ListedGraph<Instruction, Edge> graph = ControlFlow.of(method);
    for (Predicate<AbstractInsnNode> kind : KINDS) {
      GraphSolution<Instruction, Bits> ours = new Solver().solve(graph, resultsOf(kind));
      for (Instruction instruction : method.code) {
        Bits expected = marked(theirs[method.node.instructions.indexOf(instruction.node)], kind);
        Bits found = ours.before(instruction);
        if (!found.equals(expected)) {
          differences.add(instruction + ": Settle has " + found + ", and ASM " + expected);
        }
        slots += found.intersection(expected).stream().count();
      }
    }
    methods++;
    frames += method.code.size();
  }

  private static Frame<SourceValue>[] framesOf(Method method) throws AnalyzerException {
    Analyzer<SourceValue> analyzer =
        new Analyzer<>(new Producers()) {
          /** By default even a label may throw, which shows where a subroutine was inlined. */
          @Override
          protected boolean newControlFlowExceptionEdge(int index, TryCatchBlockNode block) {
            return method.node.instructions.get(index).getOpcode() >= 0;
          }
        };
    return analyzer.analyze(method.owner.name, method.node);
  }

  /** ASM gives a handler the locals from both before and after each instruction that it covers. */
  private static GraphAnalysis<Instruction, Edge, Bits> resultsOf(
      Predicate<AbstractInsnNode> kind) {
    return GraphAnalysis.<Instruction, Edge, Bits>forward(
            "results",
            Slots.SETS,
            (instruction, before, others) -> {
              Bits after = instruction.effect.apply(before);
              boolean isOrigin =
                  kind.test(instruction.node) && others.before(Aliases.ANALYSIS).isReached();
              return isOrigin ? after.union(Bits.of(Slots.TOP)) : after;
            })
        .along(
            (edge, before, after) ->
                edge.kind() == Edge.Kind.EXCEPTION ? Slots.locals(before.union(after)) : after)
        .reading(Aliases.ANALYSIS);
  }

  /** ASM has no frame for an instruction that nothing reaches. */
  private static Bits marked(@Nullable Frame<SourceValue> frame, Predicate<AbstractInsnNode> kind) {
    if (frame == null) {
      return Bits.EMPTY;
    }
    IntStream.Builder marked = IntStream.builder();
    for (int local = 0; local < frame.getLocals(); local++) {
      if (frame.getLocal(local).insns.stream().anyMatch(kind)) {
        marked.add(Slots.local(local));
      }
    }
    int depth = 0;
    for (int i = frame.getStackSize() - 1; i >= 0; i--) {
      if (frame.getStack(i).insns.stream().anyMatch(kind)) {
        marked.add(Slots.stack(depth));
      }
      depth += frame.getStack(i).getSize();
    }
    return Bits.of(marked.build().toArray());
  }

  private static boolean readsReference(AbstractInsnNode node) {
    return node instanceof FieldInsnNode field
        && (node.getOpcode() == GETFIELD || node.getOpcode() == GETSTATIC)
        && isReference(Type.getType(field.desc));
  }

  private static boolean isReference(Type type) {
    return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
  }
}
