package dev.settle.passes.builtin.tpu;

import static dev.settle.passes.builtin.tpu.CompileAttributes.DEVICE_TYPE;
import static dev.settle.passes.builtin.tpu.CompileAttributes.LEGACY_REPLICATION;
import static dev.settle.passes.builtin.tpu.CompileAttributes.REPLICATION;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.lattice.device.DeviceName;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassException;
import java.util.Objects;

/** Rewrites the old spellings of the {@link CompileAttributes} in the new one. */
final class CanonicalizeCompileAttributes implements Pass {
  private static final String MUST_COMPILE = "_XlaMustCompile";

  @Override
  public String name() {
    return "tf-canonicalize-compile-and-replicate-attributes";
  }

  @Override
  public String description() {
    return "Turns _tpu_replicate and _XlaMustCompile into their newer attributes.";
  }

  @Override
  public Scope scope() {
    return Scope.FUNCTION;
  }

  @Override
  public void run(PassContext context) {
    for (Op op : context.walk()) {
      if (CompileAttributes.rename(op, LEGACY_REPLICATION, REPLICATION)) {
        op.setAttribute(DEVICE_TYPE, Text.of("TPU"));
      }
      op.attributes().get(MUST_COMPILE).ifPresent(flag -> replaceFlag(op, flag));
    }
  }

  private static void replaceFlag(Op op, Attribute flag) {
    if (!(flag instanceof Attribute.Bool mustCompile)) {
      throw PassException.about(
          op, "has '" + MUST_COMPILE + " = " + flag + "', which is not a boolean");
    }
    boolean hasType = op.attributes().has(DEVICE_TYPE);
    if (hasType && !mustCompile.value()) {
      throw PassException.about(
          op,
          "has both '%s = false' and '%s' attribute which contradicts each other"
              .formatted(MUST_COMPILE, DEVICE_TYPE));
    }
    if (!hasType && mustCompile.value()) {
      op.setAttribute(DEVICE_TYPE, Text.of(deviceType(op)));
    }
    op.removeAttribute(MUST_COMPILE);
  }

  private static String deviceType(Op op) {
    DeviceName device = DeviceName.parseLeniently(op.device().orElse(""));
    String type = Objects.requireNonNullElse(device.type(), "");
    if (!CompileAttributes.isValidType(type)) {
      throw PassException.about(op, "'device' has invalid value");
    }
    return type;
  }
}
