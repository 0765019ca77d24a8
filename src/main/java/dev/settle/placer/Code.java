package dev.settle.placer;

import java.util.Locale;

/** The kinds of finding. Their {@link #id}s are stable, so that scripts can rely on them. */
public enum Code {
  UNKNOWN_OP("An op is neither one of TensorFlow's nor a function of the model."),
  INVALID_NODE("A node's name, inputs or attributes are not what its op allows."),
  MISSING_INPUT("A node reads a tensor that the graph does not have."),
  MISSING_FUNCTION("A node calls a function that the model does not have."),
  RECURSIVE_CALL("A function that TensorFlow must look into calls itself."),
  CYCLE("Nodes depend on each other outside a loop."),
  GRAPH_VERSION("The graph's versions rule out this release of TensorFlow."),
  REMOVED_OP("An op was removed from TensorFlow before the graph was written."),
  MALFORMED_DEVICE("A request is not a device name."),
  NO_KERNEL("No device type of the cluster has a kernel for a node."),
  NO_SUCH_DEVICE("A request matches no device of the cluster."),
  NO_KERNEL_ON_DEVICE("A node must run on a device that has no kernel for it."),
  RESOURCE_CONFLICT("Resources on different devices are used by one node."),
  COLOCATION_CONFLICT("Nodes that must share a device ask for different ones."),
  NO_COMMON_DEVICE_TYPE("Nodes that must share a device have no device type in common."),
  REQUEST_DROPPED("Soft placement ignores a request."),
  REQUEST_OVERRIDDEN("A tie to another node overrides a request."),
  COLOCATION_DROPPED("Soft placement ignores a _class tie."),
  DANGLING_COLOCATION("A _class entry names no node."),
  XLA_NO_SINGLE_DEVICE("The ops of an XLA-compiled call have no one device."),
  XLA_REMOTE_VARIABLE("An XLA-compiled call uses a variable on another device."),
  XLA_UNSUPPORTED_OP("An XLA-compiled call has an op that XLA cannot compile."),
  DEVICE_COPY("A tensor is copied between two devices of a task."),
  TASK_COPY("A tensor is sent between two tasks."),
  HOST_MEMORY_COPY("A tensor is copied between a device and host memory."),
  LARGE_REPLICATED("Every device holds all of a large value."),
  NO_SHARDING_RULE("An op has no sharding rule, so its operands are gathered."),
  FULL_REMATERIALIZATION("A value is gathered whole in order to change its sharding."),
  COMPETING_ANNOTATIONS("Annotations ask for different shardings of one value."),
  INDIVISIBLE_AXIS("A mesh axis does not divide the dimension that it shards."),
  OUT_OF_MEMORY("A program needs more memory than a device has.");

  private final String summary;

  Code(String summary) {
    this.summary = summary;
  }

  /** Returns the code as it is printed, such as {@code no-such-device}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns whether no request or tie has a part in such an error, so that no edit cures it. */
  public boolean isBeyondEdits() {
    return switch (this) {
      case UNKNOWN_OP,
          INVALID_NODE,
          MISSING_INPUT,
          MISSING_FUNCTION,
          RECURSIVE_CALL,
          CYCLE,
          GRAPH_VERSION,
          REMOVED_OP,
          NO_KERNEL,
          XLA_UNSUPPORTED_OP ->
          true;
      default -> false;
    };
  }

  /** Returns one sentence on what findings of this kind mean. */
  public String summary() {
    return summary;
  }
}
