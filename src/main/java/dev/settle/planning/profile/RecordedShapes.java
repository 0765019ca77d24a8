package dev.settle.planning.profile;

import dev.settle.graph.Type;
import dev.settle.tensorflow.Node;
import org.eclipse.collections.api.list.primitive.MutableLongList;

/**
 * Checks a recorded output's shape against a node's. Keras gives the layers of different models the
 * same names, so a name alone does not show that a profile is of this model.
 */
final class RecordedShapes {
  private RecordedShapes() {}

  /** Returns whether a run's first output may be that of a node. Grappler may change its layout. */
  static boolean fit(OpRun run, Node node) {
    if (run.outputs().isEmpty()
        || run.outputs().get(0).port() != 0
        || node.outputCount() == 0
        || !(node.op().result(0).type() instanceof Type.Tensor declared)
        || declared.shape() == null) {
      return true;
    }
    MutableLongList unclaimed = run.outputs().get(0).shape().toList();
    return unclaimed.isEmpty()
        || declared.shape().allSatisfy(size -> size <= 1 || unclaimed.remove(size));
  }
}
