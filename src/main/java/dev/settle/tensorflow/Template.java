package dev.settle.tensorflow;

import dev.settle.graph.Attributes;
import dev.settle.graph.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.FullTypeDef;

/**
 * All of a node but its name and inputs. Most nodes of a large graph share theirs with others.
 *
 * @param opName the name of the node's op in the op graph
 * @param device the device that the file asks for
 * @param resultTypes the types of the outputs that the signature declares
 */
record Template(
    String opName,
    Signature signature,
    String device,
    List<String> colocations,
    List<Attr> given,
    Attributes attributes,
    List<Type> resultTypes,
    @Nullable FullTypeDef fullType) {

  /** Returns this for attributes that differ only in the shared name and the {@code _class}. */
  Template withNamesOf(List<Attr> others) {
    Attr sharedName = Attr.find(others, Attr.SHARED_NAME);
    Attr colocation = Attr.find(others, Node.COLOCATION);
    Attributes renamed = with(with(attributes, sharedName), colocation);
    List<String> labels = colocation == null ? List.of() : colocation.labels();
    return new Template(opName, signature, device, labels, others, renamed, resultTypes, fullType);
  }

  private static Attributes with(Attributes dictionary, @Nullable Attr attr) {
    return attr == null ? dictionary : dictionary.with(attr.name(), attr.converted());
  }

  /** Returns the type of an output, also of one that the signature does not declare. */
  static Type resultType(Signature signature, List<Attr> given, int index) {
    Attr source = Attr.find(given, Attr.OUTPUT_SHAPES);
    if (signature.type().equals("Const") || signature.type().equals("HostConst")) {
      Attr constant = Attr.find(given, "value");
      source = constant == null ? source : constant;
    }
    return new Type.Tensor(
        source != null && index < source.shapes().size() ? source.shapes().get(index) : null,
        signature.outputElement(index));
  }
}
