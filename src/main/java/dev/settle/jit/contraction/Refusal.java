package dev.settle.jit.contraction;

import java.util.List;

/**
 * Why two neighbouring groups stay apart: the first of TensorFlow's tests that their merge fails.
 * The first group feeds the second. Nodes are given by number.
 */
public sealed interface Refusal {
  /** A refusal without its evidence, in the order of the tests. */
  enum Kind {
    CONDITIONS,
    /** Stands for both {@link Devices} and {@link ResourceDevice}. */
    DEVICES,
    SCOPES,
    TOO_LARGE,
    WAITS_FOR_DEVICE,
    UNSAFE_PAIR,
    CYCLE
  }

  /** The groups of these nodes run under different conditions. */
  record Conditions(int first, int second) implements Refusal {}

  /** XLA can pick no one device for the devices of both groups. */
  record Devices(List<String> first, List<String> second) implements Refusal {}

  /** A node touches a resource on its own device, and the groups would run on {@code picked}. */
  record ResourceDevice(int node, String picked) implements Refusal {}

  /** The groups have different {@code _XlaScope} or {@code _XlaInternalScope} values. */
  record Scopes(String first, String second) implements Refusal {}

  /** The groups have these many nodes, which together is more than the limit. */
  record TooLarge(int first, int second, int limit) implements Refusal {}

  /**
   * The second group waits for a group on other devices, and after a merge the first would too.
   *
   * @param awaited a node of that group, which feeds {@code waiter}
   * @param waiter a node of the second group
   * @param devices the devices of that group
   */
  record WaitsForDevice(int awaited, int waiter, List<String> devices) implements Refusal {}

  /** A write in the first group must come before a read in the second, but XLA reads first. */
  record UnsafePair(int write, int read) implements Refusal {}

  /**
   * A path leaves the first group and enters the second through others, so a merged cluster would
   * wait for itself.
   *
   * @param path the edges of the body by which it goes, at least two. Where one edge ends and the
   *     next starts at another node, both nodes are in one group, or are an Enter and an Exit of
   *     one loop.
   */
  record Cycle(List<Edge> path) implements Refusal {}

  /** A data or control edge between two nodes. */
  record Edge(int from, int to) {}
}
