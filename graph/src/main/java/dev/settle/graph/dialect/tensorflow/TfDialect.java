package dev.settle.graph.dialect.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.dialect.tensorflow.shape.TfShapes;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.handle.Extent;
import dev.settle.graph.handle.HandleSource;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.graph.thread.Divergence;
import dev.settle.graph.verify.OpRule;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * TensorFlow's ops. A model may bring ops of its own, so every name is defined. The effects of most
 * come from the op registry, which a reader adds to the {@code EffectTable}.
 */
public final class TfDialect implements Dialect {
  /** The attribute that holds the device of a function's argument or result. */
  public static final String DEVICE = "tf.device";

  /** The attribute that lists those of an op's results that a signature takes as inputs. */
  public static final String FED = "tf._fed_results";

  /** The module's attribute for the version of GraphDef that the file was written in. */
  public static final String PRODUCER = "tf.producer";

  /** Makes the dialect. It has no state. */
  public TfDialect() {}

  @Override
  public String namespace() {
    return "tf";
  }

  @Override
  public boolean defines(String opName) {
    return true;
  }

  @Override
  public Set<Trait> traits(String opName) {
    return switch (opName) {
      case "tf.Yield" -> Set.of(Trait.TERMINATOR);
      case "tf.PartitionedCall", "tf.StatefulPartitionedCall", "tf.LegacyCall" ->
          Set.of(Trait.CALL);
      case "tf.Identity", "tf.IdentityN", "tf.RefIdentity" -> Set.of(Trait.IDENTITY);
      case "tf.Const" -> Set.of(Trait.CONSTANT);
      case "tf.Switch", "tf.RefSwitch", "tf._SwitchN" -> Set.of(Trait.SWITCH);
      default -> Set.of();
    };
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return TfFlows.of(opName);
  }

  @Override
  public Optional<Effects> effects(Op op) {
    return switch (op.name()) {
      case "tf.Yield",
          "tf.IfRegion",
          "tf.CaseRegion",
          "tf.WhileRegion",
          "tf.Const",
          "tf.Identity",
          "tf.IdentityN",
          "tf.NoOp" ->
          Optional.of(Effects.NONE);
      default -> Optional.empty();
    };
  }

  @Override
  public Optional<List<MemoryAccess>> accesses(Op op) {
    return TfAccesses.of(op);
  }

  @Override
  public Extent extent(Op op, Value handle) {
    return TfAccesses.assigns(op, handle) ? new Extent.Whole() : new Extent.Unknown();
  }

  @Override
  public boolean isDeviceAttribute(String name) {
    return name.equals(DEVICE);
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return TfFolds.of(opName);
  }

  @Override
  public Optional<ShapeRule> shapeRule(String opName) {
    return TfShapes.of(opName);
  }

  @Override
  public boolean isFed(Value result) {
    return result.owner().attributes().get(FED).orElse(null) instanceof Attribute.IntArray fed
        && fed.values().contains(result.index());
  }

  @Override
  public Optional<HandleSource> source(Value handle) {
    return isFed(handle) ? Optional.of(new HandleSource.Unknown()) : TfHandles.source(handle);
  }

  @Override
  public boolean isAliasAttribute(String name) {
    return name.equals("tf._resource_arg_unique_id");
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return TfRules.of(opName);
  }

  @Override
  public Divergence divergence(Value value) {
    return Divergence.byEffects(value);
  }
}
