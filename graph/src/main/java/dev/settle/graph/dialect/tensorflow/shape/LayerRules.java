package dev.settle.graph.dialect.tensorflow.shape;

import dev.settle.graph.shape.Equalities;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.Sizes;

/** Biases, normalisation, losses and fused recurrent layers. */
final class LayerRules {
  private LayerRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(byFormat("...c,c->...c", "nc...,c->nc..."), "BiasAdd BiasAddV1");
    rules.fact(byFormat("...c->c", "nc...->c"), "BiasAddGrad");
    // The results that are left out are scratch space, whose size depends on the device.
    rules.fact(
        byFormat("...c,c->...c,c,c,c,c", "nc...,c->nc...,c,c,c,c"),
        "FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3");
    rules.fact(
        byFormat("...c,...c,c->...c,c,c", "nc...,nc...,c->nc...,c,c"),
        """
        FusedBatchNormGrad FusedBatchNormGradV2 FusedBatchNormGradV3
        """);
    rules.equation("...->...", "Softmax LogSoftmax LRN LRNGrad BatchNormWithGlobalNormalization");
    rules.equation("bc,b->b,bc", "SparseSoftmaxCrossEntropyWithLogits");
    rules.shape(LayerRules::crossEntropy, "SoftmaxCrossEntropyWithLogits");
    rules.equation("tbc->b,tbc", "CTCLoss CTCLossV2");
    rules.equation("bi,bh->bh,bh,bh,bh,bh,bh,bh", "LSTMBlockCell");
    rules.equation("*,tbi,bh->tbh,tbh,tbh,tbh,tbh,tbh,tbh", "BlockLSTM BlockLSTMV2");
    rules.equation("bi,bh->bh,bh,bh,bh", "GRUBlockCell");
    rules.shape(LayerRules::cudnnRnn, "CudnnRNN CudnnRNNV2 CudnnRNNV3");
    rules.shape(
        op -> op.shape(op.output()), "CudnnRNNBackprop CudnnRNNBackpropV2 CudnnRNNBackpropV3");
  }

  private static ShapeRule byFormat(String channelsLast, String channelsFirst) {
    ShapeRule last = Equalities.of(channelsLast);
    ShapeRule first = Equalities.of(channelsFirst);
    return ShapeRule.choosing(op -> WindowRules.channelAxis(op) == 1 ? first : last);
  }

  private static PartialShape crossEntropy(ShapeQuery op) {
    PartialShape logits = op.shape(0).broadcast(op.shape(1)).unify(PartialShape.ofRank(2));
    return op.output() == 0 ? logits.first(1) : logits;
  }

  private static PartialShape cudnnRnn(ShapeQuery op) {
    int directions = op.text("direction", "").equals("bidirectional") ? 2 : 1;
    return switch (op.output()) {
      case 0 -> op.shape(0, 3).with(2, Sizes.multiply(directions, op.shape(1, 3).size(2)));
      case 1 -> op.shape(1);
      case 2 -> op.text("rnn_mode", "lstm").equals("lstm") ? op.shape(2) : PartialShape.UNRANKED;
      default -> PartialShape.UNRANKED;
    };
  }
}
