package dev.settle.placer.check;

import static dev.settle.placer.check.Messages.quote;

import dev.settle.graph.Value;
import dev.settle.io.ByteSizes;
import dev.settle.io.Plurals;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.PlacedNode;
import dev.settle.tensorflow.usage.Purpose;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * One transfer of a tensor, each time that its body runs. All users in one memory share it.
 *
 * @param source the node that gives the tensor. For a function's argument, that is the call.
 * @param users the nodes that take it there. For a function's result, that is the call.
 * @param bytes the tensor's size, if that is certain
 * @param calls how many paths of calls make this copy. The nodes are named by the first.
 */
public record Copy(
    Value tensor,
    PlacedNode source,
    List<PlacedNode> users,
    Memory from,
    Memory to,
    OptionalLong bytes,
    BigInteger calls) {
  /**
   * Where a tensor is.
   *
   * @param isHost whether an accelerator keeps it in the host's memory, and not in its own
   */
  public record Memory(DeviceName device, boolean isHost) {
    /** Returns whether this is host memory, and the other is that of a CPU of the same task. */
    boolean liesIn(Memory other) {
      return isHost && other.device.refines(device.addressSpace().withType("CPU"));
    }

    @Override
    public String toString() {
      return isHost ? "host memory for " + device : device.toString();
    }
  }

  /** Copies the list. */
  public Copy {
    users = List.copyOf(users);
  }

  /** Returns {@code TASK_COPY}, {@code DEVICE_COPY} or {@code HOST_MEMORY_COPY}. */
  public Code code() {
    if (from.device.equals(to.device)) {
      return Code.HOST_MEMORY_COPY;
    }
    return from.device.addressSpace().equals(to.device.addressSpace())
        ? Code.DEVICE_COPY
        : Code.TASK_COPY;
  }

  /** Returns the tensor's name after the calls that lead to it, such as {@code call/node:0}. */
  public String name() {
    return tensor instanceof Value.Result
        ? source.name() + ":" + tensor.index()
        : source.name() + "/" + tensor;
  }

  /** Returns the bytes that it moves if each of its calls runs once, or 0 if that is unknown. */
  public BigInteger knownBytesInAllCalls() {
    return calls.multiply(BigInteger.valueOf(bytes.orElse(0)));
  }

  /** Returns the most important thing that the copy is made for. */
  public Purpose purpose() {
    Purpose ofUsers = users.stream().map(PlacedNode::purpose).reduce(Purpose.SPARE, Purpose::or);
    return source.purpose().and(ofUsers);
  }

  /** Returns this copy as a finding. */
  public Diagnostic note() {
    PlacedNode user = users.get(0);
    String message =
        "%s (%s) is copied %s, for %s.%s"
            .formatted(quote(name()), size(), route(), userNames(), repetition());
    List<Step> cause = List.of(describe(source, "gives", from), describe(user, "takes", to));
    List<String> nodes =
        Stream.concat(Stream.of(source), users.stream()).map(PlacedNode::name).distinct().toList();
    return new Diagnostic(
        Severity.NOTE, code(), message, nodes, cause, Fix.advice(advice()), purpose());
  }

  private String repetition() {
    return calls.equals(BigInteger.ONE)
        ? ""
        : " This happens in each of " + calls + " calls that share this placement.";
  }

  private String size() {
    if (bytes.isEmpty()) {
      return "size unknown";
    }
    String rounded = ByteSizes.describe(bytes.getAsLong());
    String exact = Plurals.count(bytes.getAsLong(), "byte");
    return rounded.equals(exact) ? exact : exact + ", " + rounded;
  }

  private String route() {
    if (code() != Code.HOST_MEMORY_COPY) {
      return "from " + from.device + " to " + to.device;
    }
    return (to.isHost ? "from device to host memory on " : "from host to device memory on ")
        + to.device;
  }

  private String userNames() {
    return Diagnostics.abridged(users.stream().map(Messages::quote).toList());
  }

  private static Step describe(PlacedNode node, String verb, Memory memory) {
    String where = memory.isHost ? "in host memory, although it is on " : "on ";
    return Messages.step(
        node, "(%s) %s it %s%s.".formatted(node.node().type(), verb, where, memory.device));
  }

  private String advice() {
    if (purpose().isCheckpoint()) {
      return "None is needed: the copy is made only when " + purpose().id() + ".";
    }
    if (code() != Code.HOST_MEMORY_COPY) {
      return CopyAdvice.betweenDevices(this);
    }
    PlacedNode onHost = to.isHost ? users.get(0) : source;
    PlacedNode onDevice = to.isHost ? source : users.get(0);
    return HostMemory.isInt32(tensor)
        ? "If %s does arithmetic, use int64 or float there, which stay on the device. If it needs a shape, compute that on the CPU."
            .formatted(quote(onHost))
        : "The kernel of %s keeps the value on the host. If %s does little work, put it on the CPU."
            .formatted(quote(onHost), quote(onDevice));
  }
}
