package dev.settle.tensorflow;

import dev.settle.graph.Type;
import dev.settle.tensorflow.constant.Constants;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.TensorShapeProto;

/**
 * One way to run a model: what a request feeds and what it fetches.
 *
 * @param inputs the tensors of each input, by key. A dense input has one, and a sparse or ragged
 *     one has several.
 * @param outputs the tensors of each output, likewise
 */
public record SignatureDef(
    String name, SortedMap<String, List<Tensor>> inputs, SortedMap<String, List<Tensor>> outputs) {
  /** The signature that a server runs unless a request names another. */
  public static final String DEFAULT = "serving_default";

  /**
   * A tensor of a signature.
   *
   * @param type the type that the signature states. The parts of a sparse tensor have no rank.
   */
  public record Tensor(TensorName name, Type.Tensor type) {}

  /** A tensor whose name is still a range of the file. */
  record Part(Wire name, Type.Tensor type) {}

  /** Returns the tensors of all inputs. */
  public List<TensorName> feeds() {
    return names(inputs);
  }

  /** Returns the tensors of all outputs. */
  public List<TensorName> fetches() {
    return names(outputs);
  }

  private static List<TensorName> names(SortedMap<String, List<Tensor>> tensors) {
    return tensors.values().stream().flatMap(List::stream).map(Tensor::name).toList();
  }

  static SignatureDef read(String name, Wire message) {
    return new SignatureDef(
        name,
        byKey(message.all(Fields.SIGNATURE_INPUTS)),
        byKey(message.all(Fields.SIGNATURE_OUTPUTS)));
  }

  private static SortedMap<String, List<Tensor>> byKey(List<Wire> entries) {
    SortedMap<String, List<Tensor>> tensors = new TreeMap<>();
    for (Wire entry : entries) {
      tensors.put(entry.get(Wire.KEY).text(), tensorsOf(entry.get(Wire.VALUE)));
    }
    return Collections.unmodifiableSortedMap(tensors);
  }

  private static List<Tensor> tensorsOf(Wire tensorInfo) {
    return partsOf(tensorInfo).stream()
        .map(part -> new Tensor(TensorName.parse(part.name().text()), part.type()))
        .toList();
  }

  /** Returns the dense tensors that a TensorInfo stands for. */
  static List<Part> partsOf(Wire tensorInfo) {
    List<Part> tensors = new ArrayList<>();
    Deque<Wire> pending = new ArrayDeque<>(List.of(tensorInfo));
    while (!pending.isEmpty()) {
      Wire info = pending.pop();
      DataType type = DataType.forNumber((int) info.integer(Fields.TENSOR_INFO_TYPE));
      Type element = DataTypes.element(type == null ? DataType.UNRECOGNIZED : type);
      Type.Tensor stated =
          new Type.Tensor(
              info.first(Fields.TENSOR_INFO_SHAPE)
                  .map(shape -> Constants.shape(shape.parse(TensorShapeProto.parser())))
                  .orElse(null),
              element);
      add(info.get(Fields.TENSOR_INFO_NAME), stated, tensors);
      Wire sparse = info.get(Fields.TENSOR_INFO_SPARSE);
      Type.Tensor indices = new Type.Tensor(null, DataTypes.element(DataType.DT_INT64));
      add(sparse.get(Fields.SPARSE_VALUES), new Type.Tensor(null, element), tensors);
      add(sparse.get(Fields.SPARSE_INDICES), indices, tensors);
      add(sparse.get(Fields.SPARSE_SHAPE), indices, tensors);
      pending.addAll(info.along(Fields.TENSOR_INFO_COMPOSITE, Fields.COMPOSITE_COMPONENTS));
    }
    return List.copyOf(tensors);
  }

  private static void add(Wire name, Type.Tensor type, List<Part> tensors) {
    if (name.end > name.start) {
      tensors.add(new Part(name, type));
    }
  }
}
