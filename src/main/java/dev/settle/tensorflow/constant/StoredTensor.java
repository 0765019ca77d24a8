package dev.settle.tensorflow.constant;

import dev.settle.graph.Attribute;
import org.tensorflow.proto.TensorProto;

/** A constant of a model that is still in TensorFlow's form. It prints as MLIR's {@code dense}. */
public interface StoredTensor extends Attribute.Foreign {
  /** Returns the tensor as the file has it. */
  TensorProto tensor();
}
