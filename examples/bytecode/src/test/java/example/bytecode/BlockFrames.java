package example.bytecode;

import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.ListedGraph;
import dev.settle.dataflow.Solver;
import dev.settle.lattice.Bits;
import dev.settle.lattice.Lattices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Finds, before each instruction of a method, the slots that may hold a reference that a call
 * returned. It solves on basic blocks, and then walks through each block once.
 */
final class BlockFrames {
  /** Instructions that run one after another, under the same handlers. */
  private static final class Block {
    final List<Instruction> code;
    final int start;
    final int end;

    Block(List<Instruction> code, int start, int end) {
      this.code = code;
      this.start = start;
      this.end = end;
    }

    Bits run(Bits before) {
      Bits slots = before;
      for (int i = start; i < end; i++) {
        slots = step(code.get(i), slots);
      }
      return slots;
    }

    /** ASM gives a handler the locals from both before and after each instruction. */
    Bits thrown(Bits before) {
      Bits slots = before;
      Bits all = before;
      for (int i = start; i < end; i++) {
        slots = step(code.get(i), slots);
        all = all.union(slots);
      }
      return Slots.locals(all);
    }

    @Override
    public int hashCode() {
      return start;
    }
  }

  private record Arc(Block from, Block to, boolean isException) {}

  /** The fact is absent where nothing leads. */
  private static final GraphAnalysis<Block, Arc, Optional<Bits>> RESULTS =
      GraphAnalysis.<Block, Arc, Optional<Bits>>forward(
              "results", Lattices.lifted(Slots.SETS), (block, before) -> before.map(block::run))
          .boundary(block -> block.start == 0 ? Optional.of(Bits.EMPTY) : Optional.empty())
          .along((arc, before, after) -> arc.isException ? before.map(arc.from::thrown) : after);

  private final Method method;
  private final List<Block> blocks = new ArrayList<>();
  private final List<Arc> arcs = new ArrayList<>();
  private final Block[] startingAt;

  private BlockFrames(Method method) {
    this.method = method;
    this.startingAt = new Block[method.code.size()];
    BitSet leaders = leaders();
    for (int start = 0; start < startingAt.length; start = startingAt[start].end) {
      startingAt[start] = new Block(method.code, start, leaders.nextSetBit(start + 1));
      blocks.add(startingAt[start]);
    }
    blocks.forEach(this::addJumps);
    method.node.tryCatchBlocks.forEach(this::addExceptions);
  }

  static Bits[] of(Method method) {
    BlockFrames flow = new BlockFrames(method);
    ListedGraph<Block, Arc> graph = new ListedGraph<>(flow.blocks, flow.arcs, Arc::from, Arc::to);
    GraphSolution<Block, Optional<Bits>> solution = new Solver().solve(graph, RESULTS);
    Bits[] frames = new Bits[method.code.size()];
    for (Block block : flow.blocks) {
      Optional<Bits> before = solution.before(block);
      if (before.isEmpty()) {
        Arrays.fill(frames, block.start, block.end, Bits.EMPTY);
        continue;
      }
      frames[block.start] = before.get();
      for (int i = block.start + 1; i < block.end; i++) {
        frames[i] = step(method.code.get(i - 1), frames[i - 1]);
      }
    }
    return frames;
  }

  private static Bits step(Instruction instruction, Bits before) {
    Bits after = instruction.effect.apply(before);
    return instruction.node instanceof MethodInsnNode call && returnsReference(call.desc)
        ? after.with(Slots.TOP)
        : after;
  }

  private static boolean returnsReference(String descriptor) {
    return descriptor.endsWith(";") || descriptor.charAt(descriptor.length() - 2) == '[';
  }

  /** Returns where blocks start, and the end of the code. */
  private BitSet leaders() {
    BitSet leaders = new BitSet(startingAt.length + 1);
    leaders.set(startingAt.length);
    for (Instruction instruction : method.code) {
      List<LabelNode> labels = ControlFlow.labels(instruction.node);
      if (!labels.isEmpty() || !ControlFlow.fallsThrough(instruction.opcode())) {
        leaders.set(instruction.index + 1);
        labels.forEach(label -> leaders.set(method.indexOf(label)));
      }
    }
    for (TryCatchBlockNode range : method.node.tryCatchBlocks) {
      leaders.set(method.indexOf(range.start));
      leaders.set(method.indexOf(range.end));
      leaders.set(method.indexOf(range.handler));
    }
    return leaders;
  }

  private void addJumps(Block block) {
    Instruction last = method.code.get(block.end - 1);
    if (ControlFlow.fallsThrough(last.opcode()) && block.end < startingAt.length) {
      add(block, block.end, false);
    }
    ControlFlow.labels(last.node).forEach(label -> add(block, method.indexOf(label), false));
  }

  private void addExceptions(TryCatchBlockNode range) {
    int end = method.indexOf(range.end);
    for (int i = method.indexOf(range.start); i < end; i = startingAt[i].end) {
      add(startingAt[i], method.indexOf(range.handler), true);
    }
  }

  private void add(Block from, int to, boolean isException) {
    arcs.add(new Arc(from, startingAt[to], isException));
  }
}
