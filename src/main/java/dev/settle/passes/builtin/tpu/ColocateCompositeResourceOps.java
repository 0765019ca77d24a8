package dev.settle.passes.builtin.tpu;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDeviceDialect;
import dev.settle.lattice.Lattices;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.builtin.support.TfOps;
import dev.settle.placer.workgraph.Scope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Runs the reads and writes of a packed variable on each replica's own core, where the replica's
 * copy of that variable lives.
 */
final class ColocateCompositeResourceOps implements Pass {
  private static final String CORE = "TPU_REPLICATED_CORE_0";

  @Override
  public String name() {
    return "tf-tpu-colocate-composite-resource-ops";
  }

  @Override
  public String description() {
    return "Launches the reads and writes of a replicate op's packed variables on its first core.";
  }

  @Override
  public Scope scope() {
    return Scope.FUNCTION;
  }

  @Override
  public void run(PassContext context) {
    Set<Op> replicates = new HashSet<>();
    List<Op> accesses = new ArrayList<>();
    for (Op op : context.walk()) {
      if (op.is(TfOps.READ) || op.is(TfOps.ASSIGN)) {
        accesses.add(op);
      } else if (op.is(TfDeviceDialect.LAUNCH)
          && TfOps.wrapped(op).filter(TfOps::isExecute).isPresent()) {
        enclosingReplicate(op)
            .filter(ColocateCompositeResourceOps::hasCore)
            .ifPresent(replicates::add);
      }
    }
    if (replicates.isEmpty()) {
      return;
    }
    Analysis<Boolean> packed = packedIn(replicates);
    Solution solution = context.solve(new Solver().withinFunctions(), packed);
    accesses.removeIf(access -> !readsAny(access, value -> solution.get(packed, value)));
    accesses.forEach(access -> TfOps.wrapInLaunch(access, CORE));
  }

  private static boolean readsAny(Op op, Predicate<Value> test) {
    for (int i = 0; i < op.operandCount(); i++) {
      if (test.test(op.operand(i))) {
        return true;
      }
    }
    return false;
  }

  /** Returns the analysis of whether a value is a packed argument of one of the ops. */
  static Analysis<Boolean> packedIn(Set<Op> replicates) {
    return Analysis.<Boolean>forward(
            "packed", Lattices.ANY, (op, result, in) -> op.is(TfOps.IDENTITY) && in.joined())
        .along((link, fact, tested) -> replicates.contains(link.from()) && isPacked(link.target()))
        .boundary(unseen -> false);
  }

  private static Optional<Op> enclosingReplicate(Op op) {
    Optional<Op> holder = op.parent();
    while (holder.isPresent() && !holder.get().is(TfOps.REPLICATE)) {
      holder = holder.get().parent();
    }
    return holder;
  }

  private static boolean hasCore(Op replicate) {
    return replicate
        .attributes()
        .get("devices", Attributes.class)
        .orElse(Attributes.EMPTY)
        .has(CORE);
  }

  /** The packed arguments come after the replicated ones. */
  private static boolean isPacked(Value argument) {
    return argument.index() >= TfDeviceDialect.replicatedArguments(argument.owner());
  }
}
