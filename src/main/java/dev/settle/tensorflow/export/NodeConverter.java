package dev.settle.tensorflow.export;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.tensorflow.ModelAttributes;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.registry.DeclaredTypes;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.proto.OpDef;

/** Converts an op to all of a node but its name and inputs. */
final class NodeConverter {
  static final String OUTPUT_SHAPES = "_output_shapes";
  static final String LEGACY_CALL = "tf.LegacyCall";
  private static final Set<String> FUNCTIONAL_CONTROL_FLOW = Set.of("tf.If", "tf.While", "tf.Case");
  private static final Set<String> WITH_REF_VARIANT =
      Set.of("Switch", "Merge", "Enter", "Exit", "NextIteration");

  private final boolean isModel;
  private final Warnings warnings;

  /** Most ops of a large graph share their dictionary with others. */
  private final IdentityHashMap<Attributes, SortedMap<String, AttrValue>> converted =
      new IdentityHashMap<>();

  /**
   * Makes the converter of one module.
   *
   * @param isModel whether it was read from a model. Its nodes then have all their attributes, and
   *     are written as they are, even if TensorFlow would not know or accept them.
   */
  NodeConverter(boolean isModel, Warnings warnings) {
    this.isModel = isModel;
    this.warnings = warnings;
  }

  NodeDef.Builder convert(Op op) {
    return Unwritable.at(op, () -> build(op));
  }

  private NodeDef.Builder build(Op op) {
    String type = typeOf(op);
    SortedMap<String, AttrValue> attributes =
        new TreeMap<>(converted.computeIfAbsent(op.attributes(), this::convertGiven));
    if (op.is(LEGACY_CALL)) {
      attributes.remove("f");
    } else if (FUNCTIONAL_CONTROL_FLOW.contains(op.name())) {
      attributes.remove("is_stateless");
      attributes.remove("shape_invariant");
    }
    Optional<OpDef> definition =
        op.is(LEGACY_CALL) ? Optional.empty() : OpRegistry.standard().find(type);
    NodeDef.Builder node = NodeDef.newBuilder().setOp(type).setDevice(ExecutorGraph.device(op));
    if (isModel) {
      definition.ifPresent(known -> completeAddedOp(op, known, attributes));
    } else {
      derive(op, type, definition, attributes);
      definition
          .flatMap(known -> DeclaredTypes.of(known, name -> valueOf(name, known, attributes)))
          .ifPresent(node::setExperimentalType);
    }
    return node.putAllAttr(attributes);
  }

  private SortedMap<String, AttrValue> convertGiven(Attributes given) {
    Map<String, Attribute> kept = new TreeMap<>(given.toMap());
    Attribute device = kept.remove(Op.DEVICE);
    if (device != null && !(device instanceof Text)) {
      throw new Unwritable("its device must be a string");
    }
    kept.remove(TfDialect.FED);
    kept.remove(ModelAttributes.OUTPUT_NAMES);
    if (!isModel) {
      kept.remove("name");
      DerivedAttributes.OPERAND_SEGMENTS.forEach(kept::remove);
      DerivedAttributes.RESULT_SEGMENTS.forEach(kept::remove);
    }
    return AttrValues.convertAll(kept);
  }

  private static String typeOf(Op op) {
    if (op.is(LEGACY_CALL)) {
      return callee(op).name();
    }
    String type =
        op.is(ExecutorGraph.SINK)
            ? "NextIteration"
            : op.name().substring(op.name().indexOf('.') + 1);
    if (op.name().startsWith(ExecutorGraph.DIALECT) && WITH_REF_VARIANT.contains(type)) {
      Type given = op.is(ExecutorGraph.SINK) ? op.operand(1).type() : op.result(0).type();
      return DataTypes.isReference(given) ? "Ref" + type : type;
    }
    boolean isStateless =
        FUNCTIONAL_CONTROL_FLOW.contains(op.name()) && op.attributes().isTrue("is_stateless");
    return isStateless ? "Stateless" + type : type;
  }

  /** Returns the function that a {@code tf.LegacyCall} calls. */
  static Func callee(Op call) {
    return call.attributes()
        .get("f", Attribute.Symbol.class)
        .flatMap(symbol -> Func.resolve(call, symbol))
        .orElseThrow(() -> Unwritable.refusal(call, "its 'f' must name a function of the module"));
  }

  private void derive(
      Op op, String type, Optional<OpDef> definition, Map<String, AttrValue> attributes) {
    if (definition.isEmpty() && !op.is(LEGACY_CALL)) {
      throw new Unwritable(
          "TensorFlow " + OpRegistry.TENSORFLOW_VERSION + " has no op '" + type + "'");
    }
    List<Type> results = DerivedAttributes.dataTypes(op.results());
    if (definition.isPresent() && op.name().startsWith(OpRegistry.DIALECT)) {
      attributes.putAll(DerivedAttributes.of(op, definition.get(), attributes));
    }
    if (FUNCTIONAL_CONTROL_FLOW.contains(op.name())) {
      attributes.put("output_shapes", TypeProtos.shapeList(results));
    }
    if (!results.isEmpty()) {
      attributes.put(OUTPUT_SHAPES, TypeProtos.shapeList(results));
    }
    definition.ifPresent(known -> checkRequired(op, known, attributes));
  }

  /** An op that a pass made has only what MLIR asks for. A node from the file is left as it is. */
  private static void completeAddedOp(Op op, OpDef definition, Map<String, AttrValue> attributes) {
    if (lacking(definition, attributes).findAny().isEmpty()) {
      return;
    }
    try {
      DerivedAttributes.of(op, definition, attributes).forEach(attributes::putIfAbsent);
    } catch (Unwritable faultyInTheFile) {
      // The node was as faulty when it was read, and TensorFlow will say so.
    }
  }

  /** Like TensorFlow, this refuses only a node whose inputs and outputs cannot be told. */
  private void checkRequired(Op op, OpDef definition, Map<String, AttrValue> attributes) {
    for (String name : lacking(definition, attributes).toList()) {
      boolean decidesTypes =
          Stream.concat(
                  definition.getInputArgList().stream(), definition.getOutputArgList().stream())
              .flatMap(
                  arg -> Stream.of(arg.getTypeAttr(), arg.getNumberAttr(), arg.getTypeListAttr()))
              .anyMatch(name::equals);
      if (decidesTypes) {
        throw new Unwritable("it needs the attribute '" + name + "'");
      }
      warnings.add(
          "TensorFlow will not run a node that lacks a required attribute",
          "'" + name + "' of " + op);
    }
  }

  /** Returns an attribute, or else its default, or else a value with nothing set. */
  private static AttrValue valueOf(String name, OpDef definition, Map<String, AttrValue> given) {
    AttrValue fallback =
        definition.getAttrList().stream()
            .filter(declared -> declared.getName().equals(name))
            .map(OpDef.AttrDef::getDefaultValue)
            .findFirst()
            .orElse(AttrValue.getDefaultInstance());
    return given.getOrDefault(name, fallback);
  }

  private static Stream<String> lacking(OpDef definition, Map<String, AttrValue> attributes) {
    return definition.getAttrList().stream()
        .filter(
            attribute ->
                !attribute.hasDefaultValue() && !attributes.containsKey(attribute.getName()))
        .map(OpDef.AttrDef::getName);
  }
}
