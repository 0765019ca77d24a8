package dev.settle.jit;

import dev.settle.tensorflow.Node;
import java.util.Optional;
import java.util.stream.Stream;

/** A node in one clustering of its body. */
public record ClusteredNode(ClusteredBody body, Node node) {
  /** Returns the node's name, after the calls that lead to it. */
  public String name() {
    return body.name(node);
  }

  /** Returns the cluster that it is compiled in, if any. */
  public Optional<XlaCluster> cluster() {
    return body.cluster(node);
  }

  /** Returns {@link ClusteredBody#why}. */
  public Stream<Reason> why() {
    return body.why(node);
  }
}
