package dev.settle.placer.kernels;

import dev.settle.placer.kernels.NodeKind.Origin;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.Signature;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.registry.OpRegistry;
import dev.settle.tensorflow.registry.OpRegistry.Category;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;

/** Makes each {@link NodeKind} of one model on one cluster once. */
public final class NodeKinds {
  private final Devices devices;
  private final boolean customOpsOnCpu;
  private final List<@Nullable NodeKind> bySignature = new ArrayList<>();
  private final Map<List<Object>, NodeKind> added = new HashMap<>();
  private int count;

  public NodeKinds(Devices devices, boolean customOpsOnCpu) {
    this.devices = devices;
    this.customOpsOnCpu = customOpsOnCpu;
  }

  /** Returns the kind of a node of the model. */
  public NodeKind of(Node node) {
    int id = node.signature().id();
    while (bySignature.size() <= id) {
      bySignature.add(null);
    }
    NodeKind kind = bySignature.get(id);
    if (kind == null) {
      kind = describe(node);
      bySignature.set(id, kind);
    }
    return kind;
  }

  private NodeKind describe(Node node) {
    Signature signature = node.signature();
    Origin origin = originOf(signature);
    Function<String, Optional<AttrValue>> attributes = node::attribute;
    DeviceTypes types =
        switch (origin) {
          case TENSORFLOW -> kernelTypes(opThatRuns(node), attributes);
          case LIBRARY -> devices.allTypes();
          case CUSTOM -> devices.cpuAmong(devices.allTypes());
          case UNKNOWN -> devices.allTypes().select(type -> false);
        };
    return new NodeKind(
        count++,
        node.type(),
        origin,
        traits(node.type()),
        List.copyOf(signature.inputTypes()),
        List.copyOf(signature.outputTypes()),
        attributes,
        types,
        !node.op().attributes().symbols().isEmpty(),
        CallKind.of(node),
        origin == Origin.TENSORFLOW ? AttributeRules.fault(node) : Optional.empty());
  }

  /** A Session removes the marker on a result of {@code tf.xla.experimental.compile} unrun. */
  private static String opThatRuns(Node node) {
    return node.type().equals("XlaClusterOutput") ? "Identity" : node.type();
  }

  private Origin originOf(Signature signature) {
    if (signature.isFunction()) {
      return Origin.LIBRARY;
    }
    if (signature.definition().isPresent()) {
      return Origin.TENSORFLOW;
    }
    return customOpsOnCpu ? Origin.CUSTOM : Origin.UNKNOWN;
  }

  /** Returns the kind of a node that TensorFlow adds. Its type attribute is {@code element}. */
  public NodeKind added(
      String op, DataType element, List<DataType> inputs, List<DataType> outputs) {
    return added.computeIfAbsent(
        List.of(op, element, inputs, outputs),
        unused -> {
          Function<String, Optional<AttrValue>> attributes = name -> attribute(name, element);
          // Where the caller of a function supplies the type, any device may turn out to do.
          DeviceTypes types =
              element == DataType.DT_INVALID ? devices.allTypes() : kernelTypes(op, attributes);
          return new NodeKind(
              count++,
              op,
              Origin.TENSORFLOW,
              traits(op),
              inputs,
              outputs,
              attributes,
              types,
              false,
              CallKind.NONE,
              Optional.empty());
        });
  }

  /** Returns the kind of an added node that passes one tensor on. */
  public NodeKind forwarding(String op, DataType type) {
    DataType base = DataTypes.base(type);
    return added(op, base, List.of(base), List.of(base));
  }

  /** Returns the kind of an added node that runs on any device. */
  public NodeKind universal(String op, List<DataType> inputs, List<DataType> outputs) {
    return added(op, DataType.DT_INVALID, inputs, outputs);
  }

  private static Optional<AttrValue> attribute(String name, DataType element) {
    return switch (name) {
      case "T", "dtype" -> Optional.of(AttrValue.newBuilder().setType(element).build());
      case "out_type", "index_type" ->
          Optional.of(AttrValue.newBuilder().setType(DataType.DT_INT32).build());
      default -> Optional.empty();
    };
  }

  private DeviceTypes kernelTypes(String op, Function<String, Optional<AttrValue>> attributes) {
    int[] priorities = new int[devices.types().size()];
    for (int type = 0; type < priorities.length; type++) {
      Optional<Kernel> kernel =
          KernelTable.standard().find(op, attributes, devices.types().get(type));
      priorities[type] = kernel.isPresent() ? kernel.get().priority() : DeviceTypes.ABSENT;
    }
    return new DeviceTypes(priorities);
  }

  private static Set<Category> traits(String op) {
    Set<Category> traits = EnumSet.noneOf(Category.class);
    for (Category trait : Category.values()) {
      if (OpRegistry.standard().has(op, trait)) {
        traits.add(trait);
      }
    }
    return traits;
  }
}
