package dev.settle.placer.kernels;

import com.google.protobuf.ByteString;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.AttrValue.ListValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef.AttrDef;

/** Checks a node's attributes against the definition of its op. */
final class AttributeRules {
  private AttributeRules() {}

  /** Returns the first fault, as a clause that follows the node's name. */
  static Optional<String> fault(Node node) {
    for (AttrDef rule : node.signature().definition().orElseThrow().getAttrList()) {
      Optional<AttrValue> value = node.attribute(rule.getName());
      if (value.isEmpty()) {
        return Optional.of("lacks the attribute '" + rule.getName() + "' that its op needs");
      }
      Optional<String> need =
          value.get().hasPlaceholder() ? Optional.empty() : unmet(rule, value.get());
      if (need.isPresent()) {
        return Optional.of(
            "has a value of '"
                + rule.getName()
                + "' that "
                + node.type()
                + " does not allow: it must be "
                + need.get());
      }
    }
    return Optional.empty();
  }

  private static Optional<String> unmet(AttrDef rule, AttrValue value) {
    if (!hasKind(rule.getType(), value)) {
      return Optional.of("of the kind " + rule.getType());
    }
    if (rule.getHasMinimum() && value.hasI() && value.getI() < rule.getMinimum()) {
      return Optional.of("at least " + rule.getMinimum());
    }
    if (rule.getHasMinimum() && !value.hasI() && length(value.getList()) < rule.getMinimum()) {
      return Optional.of("a list of at least " + rule.getMinimum());
    }
    if (!rule.hasAllowedValues()) {
      return Optional.empty();
    }
    ListValue allowed = rule.getAllowedValues().getList();
    List<DataType> types =
        value.hasType() ? List.of(value.getType()) : value.getList().getTypeList();
    if (!allowed.getTypeList().containsAll(types)) {
      return oneOf(allowed.getTypeList().stream().map(DataTypes::name));
    }
    List<ByteString> texts = value.hasS() ? List.of(value.getS()) : value.getList().getSList();
    if (!allowed.getSList().containsAll(texts)) {
      return oneOf(allowed.getSList().stream().map(text -> '"' + text.toStringUtf8() + '"'));
    }
    return Optional.empty();
  }

  private static Optional<String> oneOf(Stream<String> choices) {
    return Optional.of(choices.collect(Collectors.joining(", ", "one of ", "")));
  }

  private static boolean hasKind(String kind, AttrValue value) {
    return switch (value.getValueCase()) {
      case S -> kind.equals("string");
      case I -> kind.equals("int");
      case F -> kind.equals("float");
      case B -> kind.equals("bool");
      case TYPE -> kind.equals("type") && value.getType() != DataType.DT_INVALID;
      case SHAPE -> kind.equals("shape");
      case TENSOR -> kind.equals("tensor");
      case FUNC -> kind.equals("func");
      default -> kind.startsWith("list(");
    };
  }

  private static int length(ListValue list) {
    return list.getSCount()
        + list.getICount()
        + list.getFCount()
        + list.getBCount()
        + list.getTypeCount()
        + list.getShapeCount()
        + list.getTensorCount()
        + list.getFuncCount();
  }
}
