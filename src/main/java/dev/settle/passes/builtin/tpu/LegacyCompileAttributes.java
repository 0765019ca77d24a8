package dev.settle.passes.builtin.tpu;

import static dev.settle.passes.builtin.tpu.CompileAttributes.DEVICE_TYPE;
import static dev.settle.passes.builtin.tpu.CompileAttributes.LEGACY_REPLICATION;
import static dev.settle.passes.builtin.tpu.CompileAttributes.REPLICATION;

import dev.settle.graph.Op;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;

/** Checks the {@link CompileAttributes}, and rewrites them in their old spelling. */
final class LegacyCompileAttributes implements Pass {
  @Override
  public String name() {
    return "tf-convert-to-legacy-compile-and-replicate-attributes";
  }

  @Override
  public String description() {
    return "Checks the attributes for replication, and turns them back into _tpu_replicate.";
  }

  @Override
  public Scope scope() {
    return Scope.FUNCTION;
  }

  @Override
  public void run(PassContext context) {
    for (Op op : context.walk()) {
      CompileAttributes.requireValid(op);
      if (CompileAttributes.rename(op, REPLICATION, LEGACY_REPLICATION)) {
        op.removeAttribute(DEVICE_TYPE);
      }
    }
  }
}
