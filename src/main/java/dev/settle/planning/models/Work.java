package dev.settle.planning.models;

import dev.settle.placer.Cluster;
import dev.settle.tensorflow.Node;
import java.util.List;
import java.util.Set;
import org.tensorflow.proto.AttrValue;

/**
 * What one run of an op asks of a device, going by its shapes.
 *
 * @param operations the multiplications and additions of products, which run at peak speed
 * @param elementOperations the work that it does element by element
 * @param traffic the bytes that it reads and writes
 */
record Work(double operations, double elementOperations, double traffic) {
  static final Work NONE = new Work(0, 0, 0);

  /** How much slower than a tuned matrix product a CPU's loops over elements are. */
  private static final double CPU_ELEMENT_SLOWDOWN = 16;

  /** The operations of an exponential or the like: a range reduction and a short polynomial. */
  private static final double TRANSCENDENTAL = 8;

  /** Ops that hold or hand on a buffer, and touch none of its elements. */
  private static final Set<String> FREE =
      Set.of(
          "Const",
          "HostConst",
          "Placeholder",
          "PlaceholderWithDefault",
          "Variable",
          "VariableV2",
          "VarHandleOp",
          "ReadVariableOp",
          "Identity",
          "IdentityN",
          "RefIdentity",
          "StopGradient",
          "PreventGradient",
          "Reshape",
          "Squeeze",
          "ExpandDims",
          "Shape",
          "ShapeN",
          "Size",
          "Rank",
          "NoOp",
          "Enter",
          "RefEnter",
          "Exit",
          "RefExit",
          "Switch",
          "RefSwitch",
          "Merge",
          "RefMerge",
          "NextIteration",
          "RefNextIteration",
          "LoopCond");

  /** Ops that read only as much as they write. */
  private static final Set<String> PICKING =
      Set.of("Gather", "GatherV2", "GatherNd", "ResourceGather", "Slice", "StridedSlice");

  private static final Set<String> VARIABLES = Set.of("Variable", "VariableV2", "VarHandleOp");

  private static final String ELLIPSIS = "...";

  static boolean isFree(Node node) {
    return FREE.contains(node.type());
  }

  static boolean isConstant(Node node) {
    return node.type().equals("Const") || node.type().equals("HostConst");
  }

  static boolean isVariable(Node node) {
    return VARIABLES.contains(node.type());
  }

  static Work of(Node node, List<Extent> operands, List<Extent> outputs) {
    if (isFree(node)) {
      return NONE;
    }
    List<Extent> inputs = PICKING.contains(node.type()) ? outputs : operands;
    double traffic = 0;
    double elements = 1;
    for (List<Extent> side : List.of(inputs, outputs)) {
      for (Extent extent : side) {
        traffic += extent.bytes();
        elements = Math.max(elements, extent.elements());
      }
    }
    boolean contracts = !inputs.isEmpty() && !outputs.isEmpty();
    double products = contracts ? products(node, inputs, outputs.get(0)) : 0;
    return new Work(2 * products, elementOperations(node, elements, outputs), traffic);
  }

  /** Returns the time at the device's peak speed or its memory's, whichever holds the op back. */
  double seconds(Cluster.Device device) {
    double slowdown = device.isProcessor() ? CPU_ELEMENT_SLOWDOWN : 1;
    double arithmetic = Math.max(operations, slowdown * elementOperations);
    return Math.max(arithmetic / device.flopsPerSecond(), traffic / device.memoryBytesPerSecond());
  }

  /** Takes the number of elements in the op's largest tensor. */
  private static double elementOperations(Node node, double elements, List<Extent> outputs) {
    return switch (node.type()) {
      case "MaxPool", "MaxPool3D", "MaxPoolWithArgmax", "AvgPool", "AvgPool3D" -> {
        double reads = outputs.isEmpty() ? 0 : outputs.get(0).elements();
        for (long size : attribute(node, "ksize").getList().getIList()) {
          reads *= (double) size;
        }
        yield Math.max(elements, reads);
      }
      case "Exp",
          "Expm1",
          "Log",
          "Log1p",
          "Pow",
          "Sigmoid",
          "Tanh",
          "Erf",
          "Erfc",
          "Sin",
          "Cos",
          "Elu",
          "Selu",
          "Softplus" ->
          TRANSCENDENTAL * elements;
      // Beside the exponential there are a maximum, a difference, a sum and a quotient.
      case "Softmax",
          "LogSoftmax",
          "SoftmaxCrossEntropyWithLogits",
          "SparseSoftmaxCrossEntropyWithLogits" ->
          (TRANSCENDENTAL + 4) * elements;
      default -> elements;
    };
  }

  /** Returns the multiplications of an op that does more than one for each element, or else 0. */
  private static double products(Node node, List<Extent> inputs, Extent output) {
    Extent first = inputs.get(0);
    Extent second = inputs.get(Math.min(1, inputs.size() - 1));
    Extent last = inputs.get(inputs.size() - 1);
    return switch (node.type()) {
      case "MatMul", "SparseMatMul", "_FusedMatMul" ->
          output.elements() * first.dimension(attribute(node, "transpose_a").getB() ? -2 : -1);
      case "BatchMatMul", "BatchMatMulV2", "BatchMatMulV3" ->
          output.elements() * first.dimension(attribute(node, "adj_x").getB() ? -2 : -1);
      case "Einsum" ->
          output.elements() * summedOver(attribute(node, "equation").getS().toStringUtf8(), first);
      case "Conv", "Conv2D", "Conv3D", "_FusedConv2D" -> output.elements() * perChannel(second);
      case "Conv2DBackpropInput", "Conv3DBackpropInputV2" -> last.elements() * perChannel(second);
      case "Conv2DBackpropFilter", "Conv3DBackpropFilterV2" -> last.elements() * perChannel(output);
      case "DepthwiseConv2dNative" -> output.elements() * window(second);
      case "DepthwiseConv2dNativeBackpropInput" -> last.elements() * window(second);
      case "DepthwiseConv2dNativeBackpropFilter" -> last.elements() * window(output);
      case "CudnnRNN",
          "CudnnRNNV2",
          "CudnnRNNV3",
          "BlockLSTM",
          "BlockLSTMV2",
          "LSTMBlockCell",
          "GRUBlockCell" ->
          recurrent(output, inputs);
      case "Cholesky",
          "Eig",
          "Lu",
          "MatrixDeterminant",
          "LogMatrixDeterminant",
          "MatrixInverse",
          "MatrixSquareRoot",
          "Qr",
          "SelfAdjointEigV2",
          "Svd" ->
          first.elements() * Math.min(first.dimension(-1), first.dimension(-2));
      case "MatrixSolve", "MatrixSolveLs", "MatrixTriangularSolve" ->
          first.elements() * (first.dimension(-1) + second.dimension(-1));
      case "SparseTensorDenseMatMul" -> second.elements() * output.dimension(-1);
      default -> 0;
    };
  }

  /**
   * Each row of the output is multiplied by the weights, which are the largest matrix or vector.
   */
  private static double recurrent(Extent output, List<Extent> inputs) {
    double weights =
        inputs.stream()
            .filter(input -> input.shape().size() <= 2)
            .mapToDouble(Extent::elements)
            .max()
            .orElse(0);
    return weights * output.elements() / Math.max(1, output.dimension(-1));
  }

  private static double perChannel(Extent filter) {
    return filter.elements() / Math.max(1, filter.dimension(-1));
  }

  private static double window(Extent filter) {
    return filter.dimension(0) * filter.dimension(1);
  }

  /** Returns the product of the first operand's dimensions that an equation's result lacks. */
  private static double summedOver(String equation, Extent first) {
    String[] sides = equation.replace(" ", "").split("->", -1);
    String labels = sides[0].split(",", -1)[0].replace(ELLIPSIS, ".");
    int ellipsis = labels.indexOf('.');
    double product = 1;
    for (int i = 0; i < labels.length(); i++) {
      if (i != ellipsis && sides[sides.length - 1].indexOf(labels.charAt(i)) < 0) {
        product *= first.dimension(ellipsis >= 0 && i > ellipsis ? i - labels.length() : i);
      }
    }
    return Math.min(product, first.elements());
  }

  private static AttrValue attribute(Node node, String name) {
    return node.attribute(name).orElse(AttrValue.getDefaultInstance());
  }
}
