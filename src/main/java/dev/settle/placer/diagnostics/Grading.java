package dev.settle.placer.diagnostics;

import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.groups.Invocation;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.usage.Purpose;
import dev.settle.tensorflow.usage.Usage;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Supplier;
import org.tensorflow.proto.DataType;

/**
 * Says what the findings in one placement of a body concern, and which refusals are errors.
 *
 * @param usage the model's usage, which is worked out only if there is a finding
 * @param call what the calls that lead to this placement are run for
 */
public record Grading(Rule rule, Supplier<Usage> usage, Invocation invocation, Purpose call) {
  /** The findings that go away with their node when TensorFlow prunes a function. */
  private static final Set<Code> OF_ONE_NODE =
      EnumSet.of(
          Code.NO_KERNEL, Code.NO_SUCH_DEVICE, Code.NO_KERNEL_ON_DEVICE, Code.REQUEST_DROPPED);

  /** Which refusals in a function are errors. In the main graph all are, as no session starts. */
  public enum Rule {
    NONE,
    ALL,
    /** Those that TensorFlow meets when it loads the model or runs a signature. */
    WHEN_RUN,
    /** Those, and all that edits can cure. */
    WHEN_RUN_OR_CURABLE
  }

  Purpose purpose(Code code, Vertex vertex) {
    if (vertex.identity() instanceof Node node
        && (node.body().isMain() || (OF_ONE_NODE.contains(code) && !isTied(node)))) {
      return call.and(usage.get().purpose(node));
    }
    return call.and(usage.get().purpose(vertex.scope.body));
  }

  Severity ofRefusal(Code code, Purpose purpose) {
    boolean isError =
        switch (rule) {
          case NONE -> false;
          case ALL -> true;
          case WHEN_RUN -> usage.get().isRun(purpose) && !isNeverRead(code);
          case WHEN_RUN_OR_CURABLE -> usage.get().isRun(purpose) || !code.isBeyondEdits();
        };
    return isError || invocation.body().isMain() ? Severity.ERROR : Severity.WARNING;
  }

  /** Nothing parses the requests in a function that runs on the device of its call. */
  private boolean isNeverRead(Code code) {
    return code == Code.MALFORMED_DEVICE && invocation.mode() == Invocation.Mode.ONE_DEVICE;
  }

  /** A finding about a tied node may stand for others of its group, which are not pruned. */
  private static boolean isTied(Node node) {
    return !node.colocations().isEmpty()
        || node.signature().inputTypes().contains(DataType.DT_RESOURCE)
        || node.signature().outputTypes().contains(DataType.DT_RESOURCE);
  }
}
