package dev.settle.graph.dialect.gpu;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.Count;
import dev.settle.graph.verify.FunctionChecks;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Shape;
import dev.settle.graph.verify.Violation;
import java.util.Collections;
import java.util.List;

/** What the ops of {@code gpu} that have regions or kernels must meet, beyond their definitions. */
final class GpuRules {
  private GpuRules() {}

  /** Returns {@code rule} with the checks of such ops added. */
  static OpRule extend(OpRule rule, String opName) {
    return switch (opName) {
      // The shared rule of functions knows nothing of buffers after the arguments.
      case GpuDialect.FUNC ->
          Shape.of(Count.NONE, Count.NONE).regions(Count.ONE).and(GpuRules::function);
      case "gpu.return" -> rule.and(FunctionChecks::returned);
      case GpuDialect.LAUNCH -> rule.and(GpuRules::launch);
      case "gpu.launch_func" -> rule.and(GpuRules::clusters);
      case "gpu.all_reduce" -> rule.and(GpuRules::reduction);
      case GpuDialect.FIRST_LANE -> rule.and(GpuRules::firstLane);
      default -> rule;
    };
  }

  private static void function(Op op) {
    if (!(Checks.attribute(op, Func.TYPE, Attribute.OfType.class).type()
        instanceof Type.Signature type)) {
      throw new Violation(op, "needs a function type as its '" + Func.TYPE + "'");
    }
    int declared = type.inputs().size();
    Attributions.check(op, declared);
    FunctionChecks.function(op, type, Checks.types(op.region(0).entry().arguments(), declared));
  }

  private static void clusters(Op op) {
    int sizes = new Launch(op).sizes(Launch.Level.CLUSTERS).size();
    if (sizes > 0) {
      Checks.number(op, "cluster sizes", sizes, Launch.RANK);
    }
  }

  private static void launch(Op op) {
    clusters(op);
    int count = new Launch(op).configurationArguments();
    Attributions.check(op, count);
    List<Type> types = Builder.typesOf(op.region(0).entry().arguments()).subList(0, count);
    Checks.types(op, "ids and sizes", types, Collections.nCopies(count, Types.INDEX));
    Checks.terminated(op);
  }

  private static void reduction(Op op) {
    if (op.region(0).isEmpty()) {
      return;
    }
    Type type = op.operand(0).type();
    Checks.types(
        op,
        "block arguments",
        Builder.typesOf(op.region(0).entry().arguments()),
        List.of(type, type));
    Checks.terminated(op);
    for (Op exit : op.region(0).exits()) {
      if (exit.is(GpuDialect.YIELD)) {
        Checks.types(exit, "yielded values", Builder.typesOf(exit.operands()), List.of(type));
      }
    }
  }

  private static void firstLane(Op op) {
    Checks.attribute(op, GpuForms.WARP_SIZE, Attribute.Int.class);
    Op exit = Checks.exit(op, 0, GpuDialect.YIELD);
    Checks.number(
        op, "block arguments", op.region(0).entry().arguments().size(), op.operandCount() - 1);
    Checks.number(op, "yielded values", exit.operandCount(), op.resultCount());
  }
}
