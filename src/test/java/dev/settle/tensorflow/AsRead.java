package dev.settle.tensorflow;

import dev.settle.tensorflow.constant.Constants;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.TensorProto;

/** Shows the tests of other packages what the importer reads. */
public final class AsRead {
  private AsRead() {}

  /** Returns the tensor as MLIR text, which is the same however the tensor is encoded. */
  public static String tensor(TensorProto tensor) {
    return Constants.attribute(tensor).toString();
  }

  /** Returns the GraphDef in the model's file. */
  public static GraphDef graphDef(Model model) {
    return model.file().graph(model.index()).parse(GraphDef.parser());
  }
}
