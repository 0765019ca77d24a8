package dev.settle.planning.profile;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the op type of a recorded run tells about it. */
final class KernelTypes {
  /** The type that stands for an XLA program whose call a trace lacks. */
  static final String PROGRAM = "XLA program";

  /** What TensorFlow adds to pass tensors to and from calls, loops, devices and XLA. */
  private static final Pattern PLUMBING =
      Pattern.compile(
          "NoOp|IdentityN?|(Host)?Const|(Ref)?(Switch|Merge|Enter|Exit|NextIteration)|LoopCond"
              + "|_(SwitchN|(Device)?(Arg|Retval)|(Host)?(Send|Recv)|XlaMerge|XlaCompile)");

  private static final Pattern CALL =
      Pattern.compile("(Stateful)?PartitionedCall|(Stateless)?(While|If|Case)|For|__inference.*");

  private static final Set<String> CLUSTER = Set.of("_XlaRun", "XlaLaunch");

  private static final Pattern CONTRACTION = Pattern.compile("MatMul|Conv\\d[Dd]|Einsum");

  private KernelTypes() {}

  static boolean isPlumbing(String type) {
    return PLUMBING.matcher(type).matches();
  }

  static boolean isCall(String type) {
    return CALL.matcher(type).matches();
  }

  static boolean mayRunXla(String type) {
    return isCall(type) || type.contains("Xla");
  }

  /** Returns whether it runs ops that XLA's auto-clustering has gathered. */
  static boolean isCluster(String type) {
    return CLUSTER.contains(type);
  }

  /** Returns whether it is, or holds, a matrix product or a convolution. */
  static boolean isContraction(String type) {
    return CONTRACTION.matcher(type).find();
  }

  /** Returns whether a kernel does more than the node whose name it bears, or something else. */
  static boolean isRewritten(String kernel, String node) {
    if (kernel.isEmpty() || kernel.equals(node) || isPlumbing(kernel)) {
      return false;
    }
    boolean combines =
        (kernel.contains("Fused") && !node.contains("Fused")) || kernel.contains("With");
    return combines || !kernel.endsWith(node);
  }

  /**
   * Returns a part of the type of the op that a fused kernel starts with, unless that is the node.
   */
  static Optional<String> head(String kernel, String node) {
    return Stream.of("MatMul", "Conv", "BatchNorm")
        .filter(kernel::contains)
        .findFirst()
        .filter(part -> !node.contains(part));
  }
}
