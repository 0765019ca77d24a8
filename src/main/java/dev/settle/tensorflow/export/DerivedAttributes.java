package dev.settle.tensorflow.export;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef;
import org.tensorflow.proto.OpDef.ArgDef;

/** Works out the attributes that MLIR leaves to an op's types: {@code T}, {@code N} and so on. */
final class DerivedAttributes {
  /** The attributes that say how many values each variadic operand or result has. */
  static final List<String> OPERAND_SEGMENTS =
      List.of("operandSegmentSizes", "operand_segment_sizes");

  static final List<String> RESULT_SEGMENTS = List.of("resultSegmentSizes", "result_segment_sizes");

  private static final Set<String> RESULT_SHAPES = Set.of("output_shapes", "shapes");

  private final Op op;
  private final OpDef definition;
  private final Map<String, AttrValue> given;
  private final Map<String, AttrValue> derived = new HashMap<>();

  private DerivedAttributes(Op op, OpDef definition, Map<String, AttrValue> given) {
    this.op = op;
    this.definition = definition;
    this.given = given;
  }

  /**
   * Returns what follows from the types of {@code op}.
   *
   * @throws Unwritable if its operands or results do not fit the definition
   */
  static Map<String, AttrValue> of(Op op, OpDef definition, Map<String, AttrValue> given) {
    DerivedAttributes attributes = new DerivedAttributes(op, definition, given);
    List<Type> results = dataTypes(op.results());
    attributes.match(
        definition.getInputArgList(), dataTypes(op.operands()), OPERAND_SEGMENTS, "operands");
    attributes.match(definition.getOutputArgList(), results, RESULT_SEGMENTS, "results");
    attributes.deriveFromSubtypes(results);
    attributes.deriveShapes(results);
    return attributes.derived;
  }

  static List<Type> dataTypes(List<Value> values) {
    return values.stream().map(Value::type).filter(type -> !type.isControl()).toList();
  }

  /** Returns how many values an argument stands for, if the attributes say. */
  static OptionalInt length(ArgDef argument, Map<String, AttrValue> attributes) {
    if (!OpRegistry.isList(argument)) {
      return OptionalInt.of(1);
    }
    AttrValue count = attributes.get(argument.getNumberAttr());
    if (count != null && count.hasI() && count.getI() >= 0 && count.getI() <= Integer.MAX_VALUE) {
      return OptionalInt.of((int) count.getI());
    }
    AttrValue types = attributes.get(argument.getTypeListAttr());
    return types != null && types.hasList()
        ? OptionalInt.of(types.getList().getTypeCount())
        : OptionalInt.empty();
  }

  private void match(List<ArgDef> arguments, List<Type> types, List<String> segments, String kind) {
    List<Integer> lengths = lengths(arguments, types.size(), segments);
    if (lengths.stream().anyMatch(length -> length < 0)
        || lengths.stream().mapToLong(length -> length).sum() != types.size()) {
      throw new Unwritable(
          "%s does not take %d %s".formatted(definition.getName(), types.size(), kind));
    }
    int start = 0;
    for (int i = 0; i < arguments.size(); i++) {
      derive(arguments.get(i), types.subList(start, start + lengths.get(i)));
      start += lengths.get(i);
    }
  }

  /** Lists of a length that nothing gives share the values that are left equally. */
  private List<Integer> lengths(List<ArgDef> arguments, int total, List<String> segments) {
    for (String name : segments) {
      if (op.attributes().get(name).orElse(null) instanceof Attribute.IntArray sizes
          && sizes.values().size() == arguments.size()) {
        return sizes.values().collect(size -> (int) size).castToList();
      }
    }
    Map<String, AttrValue> known = new HashMap<>(derived);
    if (arguments.stream().filter(OpRegistry::isList).count() > 1) {
      given.forEach(known::putIfAbsent);
    }
    List<OptionalInt> stated = arguments.stream().map(argument -> length(argument, known)).toList();
    long left = total - stated.stream().mapToLong(length -> length.orElse(0)).sum();
    long open = stated.stream().filter(OptionalInt::isEmpty).count();
    List<Integer> lengths = new ArrayList<>();
    stated.forEach(length -> lengths.add(length.orElseGet(() -> (int) (left / open))));
    return lengths;
  }

  private void derive(ArgDef argument, List<Type> types) {
    if (!argument.getNumberAttr().isEmpty()) {
      derived.putIfAbsent(argument.getNumberAttr(), AttrValues.of(types.size()));
    }
    if (types.stream().anyMatch(type -> TypeProtos.dataType(type) == DataType.DT_INVALID_VALUE)) {
      return;
    }
    if (!argument.getTypeListAttr().isEmpty()) {
      derived.putIfAbsent(argument.getTypeListAttr(), TypeProtos.typeList(types));
    } else if (!argument.getTypeAttr().isEmpty() && !types.isEmpty()) {
      derived.putIfAbsent(
          argument.getTypeAttr(), TypeProtos.typeValue(TypeProtos.baseType(types.get(0))));
    }
  }

  private void deriveFromSubtypes(List<Type> results) {
    if (op.is("tf.TensorListReserve") || op.is("tf.EmptyTensorList")) {
      for (Type held : TypeProtos.variantSubtypes(results.get(0))) {
        derived.putIfAbsent("element_dtype", TypeProtos.typeValue(TypeProtos.baseType(held)));
      }
    }
    if (op.is("tf.VarHandleOp")) {
      for (Type held : TypeProtos.subtypes(results.get(0))) {
        derived.putIfAbsent("dtype", TypeProtos.typeValue(TypeProtos.baseType(held)));
        derived.putIfAbsent(
            "shape", AttrValue.newBuilder().setShape(TypeProtos.shape(held)).build());
      }
    }
  }

  private void deriveShapes(List<Type> results) {
    if (op.is("tf.InfeedDequeue") && !given.containsKey("shape")) {
      derived.put(
          "shape", AttrValue.newBuilder().setShape(TypeProtos.shape(results.get(0))).build());
    }
    // A dataset's output_shapes are those of its elements, and the op must give them itself.
    boolean listsResultTypes =
        definition.getOutputArgCount() == 1
            && !definition.getOutputArg(0).getTypeListAttr().isEmpty();
    for (OpDef.AttrDef attribute : definition.getAttrList()) {
      String name = attribute.getName();
      if (listsResultTypes
          && RESULT_SHAPES.contains(name)
          && !given.containsKey(name)
          && !attribute.hasDefaultValue()) {
        derived.put(name, TypeProtos.shapeList(results));
      }
    }
  }
}
