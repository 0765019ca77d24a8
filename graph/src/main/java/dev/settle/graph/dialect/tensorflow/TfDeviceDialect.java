package dev.settle.graph.dialect.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.thread.Divergence;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Segments;
import java.util.Optional;
import java.util.Set;

/** TensorFlow's regions and calls that run on given devices. */
public final class TfDeviceDialect implements Dialect {
  /** The op whose device applies to all ops inside it. */
  public static final String LAUNCH = "tf_device.launch";

  private static final Set<String> OPS =
      Set.of(
          "tf_device.launch",
          "tf_device.cluster",
          "tf_device.parallel_execute",
          "tf_device.replicate",
          "tf_device.return",
          "tf_device.cluster_func",
          "tf_device.launch_func",
          "tf_device.remote_run",
          "tf_device.send",
          "tf_device.receive");

  /** Makes the dialect. It has no state. */
  public TfDeviceDialect() {}

  @Override
  public String namespace() {
    return "tf_device";
  }

  @Override
  public boolean defines(String opName) {
    return OPS.contains(opName);
  }

  @Override
  public Set<Trait> traits(String opName) {
    return switch (opName) {
      case LAUNCH -> Set.of(Trait.DEVICE_SCOPE);
      case "tf_device.return" -> Set.of(Trait.TERMINATOR);
      case "tf_device.cluster_func", "tf_device.launch_func" -> Set.of(Trait.CALL);
      default -> Set.of();
    };
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return DeviceFlows.of(opName);
  }

  @Override
  public Optional<Effects> effects(Op op) {
    return switch (op.name()) {
      case "tf_device.return",
          LAUNCH,
          "tf_device.cluster",
          "tf_device.parallel_execute",
          "tf_device.replicate" ->
          Optional.of(Effects.NONE);
      default -> Optional.empty();
    };
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return DeviceRules.of(opName);
  }

  /** Returns how many of a replicate's block arguments have an operand for each replica. */
  public static int replicatedArguments(Op op) {
    int replicas = (int) op.attributes().integer("n").orElse(1);
    if (replicas > 1) {
      return (op.operandCount() - op.region(0).entry().arguments().size()) / (replicas - 1);
    }
    // With one replica the two kinds differ only in how they are written.
    return op.attributes()
        .get(Segments.OPERANDS, Attribute.IntArray.class)
        .filter(sizes -> sizes.values().notEmpty())
        .map(sizes -> (int) sizes.values().getFirst())
        .orElse(0);
  }

  @Override
  public boolean parse(OpParser parser) {
    return DeviceReader.read(parser);
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return DevicePrinter.print(out, op);
  }

  @Override
  public Set<String> properties(String opName) {
    return switch (opName) {
      case LAUNCH, "tf_device.launch_func" -> Set.of(Op.DEVICE, "func");
      case "tf_device.replicate" -> Set.of(Segments.OPERANDS, "n", "devices");
      default -> Set.of();
    };
  }

  @Override
  public Divergence divergence(Value value) {
    return Divergence.byEffects(value);
  }
}
