package dev.settle.passes.builtin.tpu;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.lattice.Subset;
import dev.settle.lattice.device.DeviceName;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassException;
import dev.settle.passes.builtin.support.TfOps;
import dev.settle.passes.resources.Identities;
import dev.settle.passes.resources.Resource;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Reads a variable on the CPU once for all replicas, unless a replica may have changed it. */
final class HoistBroadcastRead implements Pass {
  @Override
  public String name() {
    return "tf-hoist-broadcast-read";
  }

  @Override
  public String description() {
    return "Moves reads of CPU variables out of a replicate op, so that they happen once.";
  }

  @Override
  public Scope scope() {
    return Scope.FUNCTION;
  }

  @Override
  public void run(PassContext context) {
    Identities identities = Identities.of(context);
    context.walk(TfOps.REPLICATE).forEach(replicate -> hoist(replicate, identities));
  }

  private static void hoist(Op replicate, Identities identities) {
    Set<Resource> touched = new HashSet<>();
    boolean touchedUnknown = false;
    for (Op op : replicate.region(0).entry()) {
      if (!op.is(TfOps.READ)) {
        touchedUnknown |= !addHandles(op, identities, touched);
      } else if (readsCpuArgument(op) && !touchedUnknown) {
        if (identities.of(op.operand(0)).elements().noneSatisfy(touched::contains)) {
          op.moveBefore(replicate);
        }
      }
    }
  }

  /** Adds the resources whose handles are used in an op. Returns whether all are known. */
  private static boolean addHandles(Op op, Identities identities, Set<Resource> touched) {
    for (Op inner : op.preOrder()) {
      for (Value operand : inner.operands()) {
        Subset<Resource> resources = identities.of(operand);
        if (resources.isAll()) {
          return false;
        }
        resources.elements().each(touched::add);
      }
    }
    return true;
  }

  private static boolean readsCpuArgument(Op read) {
    if (read.operandCount() != 1 || !(read.operand(0) instanceof Value.Argument variable)) {
      return false;
    }
    Optional<String> device = variable.attributes().text(TfDialect.DEVICE);
    if (device.isEmpty()) {
      return false;
    }
    DeviceName name =
        DeviceName.parse(device.get())
            .orElseThrow(() -> PassException.about(read, "invalid device '" + device.get() + "'"));
    return "CPU".equals(name.type());
  }
}
