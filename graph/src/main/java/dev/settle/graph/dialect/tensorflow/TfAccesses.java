package dev.settle.graph.dialect.tensorflow;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.MemoryAccess.Kind;
import dev.settle.graph.handle.Handles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What TensorFlow's ops do to variables, where the op registry's "stateful" says too little. */
final class TfAccesses {
  /** The ops whose state is a random generator, a file or the log, and never a variable. */
  private static final Set<String> STATEFUL_ELSEWHERE =
      Set.of(
          "tf.Assert",
          "tf.CheckNumerics",
          "tf.CheckNumericsV2",
          "tf.MergeV2Checkpoints",
          "tf.Multinomial",
          "tf.ParameterizedTruncatedNormal",
          "tf.Print",
          "tf.PrintV2",
          "tf.RandomGamma",
          "tf.RandomPoissonV2",
          "tf.RandomShuffle",
          "tf.RandomStandardNormal",
          "tf.RandomUniform",
          "tf.RandomUniformInt",
          "tf.RestoreV2",
          "tf.SaveV2",
          "tf.Timestamp",
          "tf.TruncatedNormal");

  private TfAccesses() {}

  static Optional<List<MemoryAccess>> of(Op op) {
    if (op.operandCount() > 0 && assigns(op, op.operand(0))) {
      List<MemoryAccess> accesses = readsOfReferences(Flows.drop(op.operands(), 1));
      accesses.add(MemoryAccess.of(Kind.WRITE, op.operand(0)));
      return Optional.of(accesses);
    }
    if (op.operandCount() > 0 && op.is("tf.ReadVariableOp")) {
      return Optional.of(List.of(MemoryAccess.of(Kind.READ, op.operand(0))));
    }
    boolean keepsContents = op.is("tf.VarHandleOp") || op.is("tf.DisableCopyOnRead");
    if (keepsContents || STATEFUL_ELSEWHERE.contains(op.name())) {
      return Optional.of(readsOfReferences(op.operands()));
    }
    return Optional.empty();
  }

  /** Returns whether an op replaces the whole value of the variable that a handle stands for. */
  static boolean assigns(Op op, Value handle) {
    return (op.is("tf.AssignVariableOp") || op.is("tf.Assign")) && op.operand(0).equals(handle);
  }

  private static List<MemoryAccess> readsOfReferences(List<Value> operands) {
    List<MemoryAccess> reads = new ArrayList<>();
    for (Value operand : operands) {
      if (Handles.isReference(operand)) {
        reads.add(MemoryAccess.of(Kind.READ, operand));
      }
    }
    return reads;
  }
}
