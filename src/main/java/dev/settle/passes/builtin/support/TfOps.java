package dev.settle.passes.builtin.support;

import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDeviceDialect;
import dev.settle.graph.dialect.tensorflow.TfExecutorDialect;
import java.util.List;
import java.util.Optional;

/** The shapes of TensorFlow's ops that several passes look for or build. */
public final class TfOps {
  public static final String GRAPH = "tf_executor.graph";
  public static final String ISLAND = "tf_executor.island";
  public static final String REPLICATE = "tf_device.replicate";
  public static final String PARALLEL_EXECUTE = "tf_device.parallel_execute";
  public static final String CONST = "tf.Const";
  public static final String IDENTITY = "tf.Identity";
  public static final String READ = "tf.ReadVariableOp";
  public static final String ASSIGN = "tf.AssignVariableOp";

  private static final String RETURN = "tf_device.return";

  private TfOps() {}

  /**
   * Returns whether TensorFlow's passes take the op for a call of a function that it names. They go
   * by MLIR's call interface, which {@code tf_device.launch_func} lacks.
   */
  public static boolean isDirectCall(Op op) {
    return op.has(Trait.CALL)
        && !op.attributes().symbols().isEmpty()
        && !op.is("tf_device.launch_func");
  }

  /** Returns whether the op is of the {@code tf} dialect. */
  public static boolean isTf(Op op) {
    return op.name().startsWith("tf.");
  }

  /** Returns whether the users of a value would take one of a compatible type in its place. */
  public static boolean usersAccept(Value value, Type other) {
    return value.type().equals(other)
        || value.uses().stream().allMatch(use -> takesCompatibleTypes(use.user()));
  }

  /** A replicate op's text gives one type for an operand and its argument, so they must agree. */
  private static boolean takesCompatibleTypes(Op op) {
    if (op.is(RETURN)) {
      return !op.parent().orElseThrow().is(PARALLEL_EXECUTE);
    }
    return isTf(op) || (op.name().startsWith("tf_device.") && !op.is(REPLICATE));
  }

  /** Returns whether the op runs a compiled program on a TPU. */
  public static boolean isExecute(Op op) {
    return op.is("tf.TPUExecute") || op.is("tf.TPUExecuteAndUpdateVariables");
  }

  /** Returns the op's own device, unless that is absent or empty. */
  public static Optional<String> nonEmptyDevice(Op op) {
    return op.device().filter(device -> !device.isEmpty());
  }

  /** Returns the last op in the body of an island, a launch or the like. */
  public static Op terminator(Op holder) {
    return holder.region(0).entry().last().orElseThrow();
  }

  /** Returns the op in an island, launch or function whose body only gives that op's results. */
  public static Optional<Op> wrapped(Op holder) {
    Op exit = terminator(holder);
    Op op = exit.previous().orElse(null);
    if (op == null || op.previous().isPresent() || op.resultCount() != exit.operandCount()) {
      return Optional.empty();
    }
    for (int i = 0; i < op.resultCount(); i++) {
      if (op.result(i) != exit.operand(i)) {
        return Optional.empty();
      }
    }
    return Optional.of(op);
  }

  /** Returns the result of an island that others wait for. */
  public static Value control(Op island) {
    return island.result(island.resultCount() - 1);
  }

  /** Puts an island in the place of an op, which moves inside it, and returns the island. */
  public static Op wrapInIsland(Op op, List<Value> awaited) {
    return Builder.before(op)
        .op(ISLAND, awaited)
        .at(op.location())
        .around(List.of(op), "tf_executor.yield", op.results(), TfExecutorDialect.CONTROL);
  }

  /** Puts a launch in the place of an op, which moves inside it, and returns the launch. */
  public static Op wrapInLaunch(Op op, String device) {
    return wrapInLaunch(List.of(op), op.results(), device);
  }

  /**
   * Moves ops of one block into a launch that stands where the last of them did, and returns it.
   *
   * @param results the values that the launch returns. Their uses outside it get its results.
   */
  public static Op wrapInLaunch(List<Op> ops, List<Value> results, String device) {
    Op last = ops.get(ops.size() - 1);
    Op launch =
        Builder.after(last)
            .op(TfDeviceDialect.LAUNCH)
            .on(device)
            .at(last.location())
            .build(Builder.typesOf(results));
    Block body = launch.addRegion().addBlock();
    ops.forEach(body::append);
    for (int i = 0; i < results.size(); i++) {
      Value outside = launch.result(i);
      results.get(i).replaceUsesWith(outside, use -> !use.user().isWithin(launch));
    }
    Builder.atEnd(body).op(RETURN, results).at(last.location()).build();
    return launch;
  }
}
