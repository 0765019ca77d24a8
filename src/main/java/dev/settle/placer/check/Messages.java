package dev.settle.placer.check;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.PlacedNode;
import dev.settle.tensorflow.Node;

/** The phrases that the checks share. */
final class Messages {
  private Messages() {}

  static String quote(String name) {
    return "'" + name + "'";
  }

  static String quote(PlacedNode node) {
    return quote(node.name());
  }

  /** Returns the sentence that has the node as its subject. */
  static Step step(PlacedNode node, String predicate) {
    return step(node.name(), predicate);
  }

  static Step step(String name, String predicate) {
    return new Step(name, quote(name) + " " + predicate);
  }

  /** Names a node where no call is at hand: {@code function/node}. */
  static String qualified(Node node) {
    return node.body().isMain() ? node.name() : node.body().name() + "/" + node.name();
  }

  /** Returns a request for one device, which leaves out the task if the cluster has no other. */
  static String requestFor(DeviceName device, Cluster cluster) {
    DeviceName task = device.addressSpace();
    boolean isOnlyTask = cluster.devices().stream().allMatch(other -> other.name().refines(task));
    return (isOnlyTask ? DeviceName.ANY.withType(device.type()).withId(device.id()) : device)
        .toString();
  }
}
