package dev.settle.tensorflow.registry;

import dev.settle.graph.Op;
import dev.settle.graph.OpKind;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Effects;
import dev.settle.tensorflow.registry.OpRegistry.Category;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef;
import org.tensorflow.proto.OpDef.ArgDef;

/** Derives the effects of a {@code tf} op from its definition. */
final class OpEffects {
  /** A definition says that an op takes a resource, but not that it only reads it. */
  private static final Set<String> READERS =
      Set.of(
          "ReadVariableOp",
          "_ReadVariablesOp",
          "ReadVariableXlaSplitND",
          "ResourceGather",
          "ResourceGatherNd",
          "VarIsInitializedOp",
          "IsVariableInitialized",
          "VariableShape",
          "LookupTableFind",
          "LookupTableFindV2",
          "LookupTableSize",
          "LookupTableSizeV2",
          "LookupTableExport",
          "LookupTableExportV2",
          "QueueSize",
          "QueueSizeV2",
          "QueueIsClosed",
          "QueueIsClosedV2",
          "TensorArraySizeV3");

  /** It updates variables, which it takes in a list of any types. */
  private static final String UPDATING_EXECUTE = "TPUExecuteAndUpdateVariables";

  /** How the effects of each kind of op are worked out, or nothing if it has no definition. */
  private static final OpKind.Property<Optional<Function<Op, Effects>>> RULE =
      new OpKind.Property<>(
          kind ->
              OpRegistry.standard()
                  .find(kind.name().substring(OpRegistry.DIALECT.length()))
                  .map(OpEffects::rule));

  private OpEffects() {}

  static Optional<Effects> of(Op op) {
    if (!op.name().startsWith(OpRegistry.DIALECT)) {
      return Optional.empty();
    }
    if (op.attributes().isTrue("is_stateless")) {
      return Optional.of(Effects.NONE);
    }
    return RULE.of(op.kind()).map(rule -> rule.apply(op));
  }

  private static Function<Op, Effects> rule(OpDef definition) {
    String type = definition.getName();
    OpRegistry registry = OpRegistry.standard();
    if (registry.has(type, Category.CONTROL_FLOW) || registry.has(type, Category.IDENTITY)) {
      return op -> Effects.NONE;
    }
    if (READERS.contains(type)) {
      return op -> Effects.READ;
    }
    return op -> of(op, definition);
  }

  private static Effects of(Op op, OpDef definition) {
    if (!op.attributes().symbols().isEmpty()) {
      if (definition.getIsStateful()) {
        return Effects.UNKNOWN;
      }
      return op.operands().stream().anyMatch(Value::isResource) ? Effects.WRITE : Effects.NONE;
    }
    if (hasHandle(definition.getInputArgList()) || definition.getName().equals(UPDATING_EXECUTE)) {
      return Effects.WRITE;
    }
    if (definition.getIsStateful()) {
      return hasHandle(definition.getOutputArgList()) ? Effects.ALLOCATE : Effects.UNKNOWN;
    }
    return takes(op, DataTypes::isReference) ? Effects.READ : Effects.NONE;
  }

  private static boolean hasHandle(List<ArgDef> arguments) {
    for (ArgDef argument : arguments) {
      if (argument.getIsRef() || argument.getType() == DataType.DT_RESOURCE) {
        return true;
      }
    }
    return false;
  }

  private static boolean takes(Op op, Predicate<Type> kind) {
    for (int i = 0; i < op.operandCount(); i++) {
      if (kind.test(op.operand(i).type())) {
        return true;
      }
    }
    return false;
  }
}
