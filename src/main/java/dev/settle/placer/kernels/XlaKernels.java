package dev.settle.placer.kernels;

import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;

/** The ops that XLA can compile for a CPU and for a GPU, with the types that each allows. */
public final class XlaKernels {
  private static final Map<String, String> COMPILERS =
      Map.of("CPU", "XLA_CPU_JIT", "GPU", "XLA_GPU_JIT");

  private static final KernelTable TABLE = new KernelTable("xla-kernels.tsv");

  private XlaKernels() {}

  /** Returns whether the table tells what XLA compiles for a device type, such as {@code GPU}. */
  public static boolean covers(String deviceType) {
    return COMPILERS.containsKey(deviceType);
  }

  /** Returns whether XLA compiles an op for a device type, with whatever attributes. */
  public static boolean lists(String op, String deviceType) {
    return covers(deviceType) && TABLE.lists(op, COMPILERS.getOrDefault(deviceType, ""));
  }

  /** Returns whether XLA compiles a node's own op. The functions that it runs are not looked at. */
  public static boolean compiles(Node node, String deviceType) {
    return compiles(node.type(), node::attribute, deviceType);
  }

  /** Returns whether a compiled function can take and return a tensor of that type. */
  public static boolean passes(DataType type, String deviceType) {
    AttrValue value = AttrValue.newBuilder().setType(type).build();
    return compiles(
        "_Arg", name -> Optional.of(value).filter(unused -> name.equals("T")), deviceType);
  }

  /**
   * Names an op that XLA cannot compile: {@code Print} if it has no kernel at all, and {@code Sqrt
   * with int32} if it has none for the node's input and output types.
   */
  public static String describeMissing(String op, List<DataType> types, String deviceType) {
    if (!lists(op, deviceType) || types.isEmpty()) {
      return op;
    }
    return op
        + " with "
        + types.stream().distinct().map(DataTypes::name).collect(Collectors.joining(" and "));
  }

  /** Returns whether XLA compiles an op with the given attributes. */
  public static boolean compiles(
      String op, Function<String, Optional<AttrValue>> attributes, String deviceType) {
    return Optional.ofNullable(COMPILERS.get(deviceType))
        .flatMap(compiler -> TABLE.find(op, attributes, compiler))
        .isPresent();
  }
}
