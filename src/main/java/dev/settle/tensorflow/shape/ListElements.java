package dev.settle.tensorflow.shape;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattices;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.Optional;
import org.tensorflow.proto.DataType;

/** Finds the element type of each {@code TensorList}, whose own type is only "variant". */
final class ListElements {
  static final Analysis<Flat<Type>> ANALYSIS =
      Analysis.forward("list elements", Lattices.flat(), ListElements::transfer);

  private static final Type VARIANT = DataTypes.element(DataType.DT_VARIANT);

  private ListElements() {}

  static boolean mayBeList(Value value) {
    return value.type().element().equals(VARIANT);
  }

  private static Flat<Type> transfer(Op op, int output, Inputs<Flat<Type>> in) {
    if (!mayBeList(in.output())) {
      return Flat.bottom();
    }
    Optional<Attribute.OfType> stated =
        op.attributes().get("element_dtype", Attribute.OfType.class);
    return stated.isPresent() ? Flat.of(stated.get().type()) : in.joined();
  }
}
