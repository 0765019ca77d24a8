package dev.settle.dataflow.index;

import dev.settle.graph.Block;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Jump;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** The blocks, flows and jumps of an {@link Index}, each in its context, for dense analyses. */
public final class ControlFlow {
  /**
   * A block in one context.
   *
   * @param point its control point
   * @param firstInstance that of its first op. Those of the others follow, by position.
   * @param pointOf gives the control point of another block in the same context
   */
  public record BlockInstance(
      Block block, int point, int firstInstance, ToIntFunction<Block> pointOf) {}

  /**
   * A declared jump in one context.
   *
   * @param owner the instance of the op that declares it
   * @param source the instance of the op that it starts from
   * @param target the control point of the block that it enters, or -1 if it comes back to the
   *     owner
   * @param point its own control point
   */
  public record JumpInstance(Jump jump, int owner, int source, int target, int point) {}

  final List<BlockInstance> blocks = new ArrayList<>();
  final List<JumpInstance> jumps = new ArrayList<>();
  final Map<Integer, Flow> flows = new HashMap<>();

  private final Map<Block, IntArrayList> pointsByBlock = new HashMap<>();

  ControlFlow() {}

  /** Returns the blocks, each after the one that holds it. */
  public List<BlockInstance> blocks() {
    return Collections.unmodifiableList(blocks);
  }

  public List<JumpInstance> jumps() {
    return Collections.unmodifiableList(jumps);
  }

  /** Returns the control point of a block in each context. */
  public synchronized IntList pointsOf(Block block) {
    if (pointsByBlock.isEmpty()) {
      blocks.forEach(
          it ->
              pointsByBlock
                  .computeIfAbsent(it.block(), key -> new IntArrayList(1))
                  .add(it.point()));
    }
    return pointsByBlock.getOrDefault(block, new IntArrayList());
  }

  /** Returns the flow of an op instance, or null for a plain op. */
  public @Nullable Flow flowOf(int instance) {
    return flows.get(instance);
  }
}
