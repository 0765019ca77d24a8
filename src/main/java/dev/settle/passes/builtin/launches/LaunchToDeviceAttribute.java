package dev.settle.passes.builtin.launches;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.dialect.tensorflow.TfDeviceDialect;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassException;
import dev.settle.passes.PassOption;
import dev.settle.passes.builtin.support.Islands;
import dev.settle.passes.builtin.support.TfOps;
import java.util.List;

/** Dissolves launches, and leaves their devices on the ops that were inside. */
final class LaunchToDeviceAttribute implements Pass {
  private static final String EXECUTION_IDS = "_parallel_execution_ids";
  private static final PassOption<Boolean> LEGACY_EXPORT =
      PassOption.flag(
          "legacy-graph-export", true, "If false, also splits islands until each wraps one op.");

  @Override
  public String name() {
    return "tf-launch-to-device-attribute";
  }

  @Override
  public String description() {
    return "Replaces each tf_device.launch with its ops, which get its device.";
  }

  @Override
  public Scope scope() {
    return Scope.FUNCTION;
  }

  @Override
  public List<PassOption<?>> options() {
    return List.of(LEGACY_EXPORT);
  }

  @Override
  public void run(PassContext context) {
    for (Op launch : context.walk(TfDeviceDialect.LAUNCH)) {
      launch.postOrder().stream().filter(TfOps::isTf).forEach(op -> assign(op, launch));
      dissolve(launch);
    }
    if (!context.option(LEGACY_EXPORT)) {
      Islands.splitAll(context.walk(TfOps.ISLAND));
    }
  }

  private static void assign(Op op, Op launch) {
    String device = launch.device().orElse("");
    Attribute own = op.attributes().get(Op.DEVICE).orElse(Text.of(""));
    if (!(own instanceof Text name)) {
      throw PassException.about(launch, "inner op has bad 'device' attribute, got " + own);
    }
    if (!name.text().isEmpty() && !name.text().equals(device)) {
      throw PassException.about(
          launch,
          "inner op has conflicting 'device' attribute, got '%s' but expected '%s'"
              .formatted(name.text(), device));
    }
    op.setDevice(device);
    launch
        .attributes()
        .get(EXECUTION_IDS, Text.class)
        .ifPresent(ids -> op.setAttribute(EXECUTION_IDS, ids));
  }

  private static void dissolve(Op launch) {
    Op exit = TfOps.terminator(launch);
    for (Op op : exit.block()) {
      if (op != exit) {
        op.moveBefore(launch);
      }
    }
    launch.replaceWith(exit.operands());
  }
}
