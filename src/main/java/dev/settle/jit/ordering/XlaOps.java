package dev.settle.jit.ordering;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.verify.Segments;
import dev.settle.placer.kernels.XlaOpTraits;
import dev.settle.placer.kernels.XlaOpTraits.Access;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.tensorflow.proto.OpDef;
import org.tensorflow.proto.OpDef.ArgDef;

/** Ops as XLA sees them, whether they come from a TensorFlow file or from MLIR. */
final class XlaOps {
  private static final String EXECUTOR = "tf_executor.";

  private final Map<String, XlaOpTraits> traitsByName = new HashMap<>();

  /** Returns TensorFlow's name for an op, or the empty string if it is of another dialect. */
  private static String type(String name) {
    boolean isTensorFlow = name.startsWith(OpRegistry.DIALECT) || name.startsWith(EXECUTOR);
    return isTensorFlow ? name.substring(name.indexOf('.') + 1) : "";
  }

  XlaOpTraits traits(Op op) {
    return traitsByName.computeIfAbsent(op.name(), name -> XlaOpTraits.of(type(name)));
  }

  /**
   * Returns what an op does to resources. One that names a function may do anything. TensorFlow
   * overlooks a list of functions, as {@code Case} has.
   */
  Access access(Op op) {
    Access listed = traits(op).access();
    if (listed != Access.NONE || op.attributes().symbols().isEmpty()) {
      return listed;
    }
    boolean namesOne =
        op.attributes().toMap().values().stream()
            .anyMatch(value -> !(value instanceof Attribute.Array) && !value.symbols().isEmpty());
    return namesOne ? Access.READ_WRITE : Access.NONE;
  }

  static boolean isNextIteration(Op op) {
    return op.is("tf.NextIteration") || op.is("tf.RefNextIteration");
  }

  /** Returns whether an op only holds others, and is no node of TensorFlow's graph. */
  static boolean isWrapper(Op op) {
    return op.is("tf_executor.island") || op.is("tf_executor.graph");
  }

  /** Returns the number of operands before the control ones. */
  static int dataOperands(Op op) {
    int count = op.operandCount();
    while (count > 0 && op.operand(count - 1).type().isControl()) {
      count--;
    }
    return count;
  }

  /** Returns the name that an op's definition gives each data operand, as far as it tells. */
  static List<String> inputNames(Op op) {
    int count = dataOperands(op);
    List<String> names = new ArrayList<>(count);
    Optional<Node> node = Node.find(op);
    if (node.isPresent()) {
      for (int i = 0; i < count; i++) {
        names.add(node.get().signature().inputArgument(i).map(ArgDef::getName).orElse(""));
      }
      return names;
    }
    List<ArgDef> declared =
        OpRegistry.standard().find(type(op.name())).map(OpDef::getInputArgList).orElse(List.of());
    Optional<ImmutableLongList> segments =
        op.attributes()
            .get(Segments.OPERANDS, Attribute.IntArray.class)
            .map(Attribute.IntArray::values)
            .filter(sizes -> sizes.size() == declared.size())
            .filter(sizes -> sizes.allSatisfy(size -> size >= 0 && size <= count));
    // MLIR gives the lengths of an op's lists only if they can differ.
    int lists = (int) declared.stream().filter(OpRegistry::isList).count();
    int length = lists == 0 ? 0 : Math.max(0, count - (declared.size() - lists)) / lists;
    for (int i = 0; i < declared.size(); i++) {
      int evenSize = OpRegistry.isList(declared.get(i)) ? length : 1;
      int size = segments.isPresent() ? (int) segments.get().get(i) : evenSize;
      names.addAll(Collections.nCopies(size, declared.get(i).getName()));
    }
    return names.subList(0, Math.min(count, names.size()));
  }
}
