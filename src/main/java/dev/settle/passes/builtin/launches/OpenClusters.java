package dev.settle.passes.builtin.launches;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The clusters that more ops may join, and which groups need their results. A device has at most
 * one, so a set of them is a bitmap with a bit for each device.
 */
final class OpenClusters {
  private static final int CLOSED = -1;

  private static final class Dependencies {
    final OpCluster group;
    final List<Dependencies> users = new ArrayList<>();

    /**
     * The nearest open clusters whose results the group needs. One of those may yet need more,
     * which then holds for all that need it, and no one has to tell them until it closes.
     */
    final BitSet needs = new BitSet(0);

    int bit = CLOSED;

    Dependencies(OpCluster group) {
      this.group = group;
    }

    boolean isOpen() {
      return bit != CLOSED;
    }
  }

  private final Map<OpCluster, Dependencies> dependencies = new HashMap<>();
  private final Map<String, Integer> bits = new HashMap<>();

  /** For each bit, the last cluster that was opened on its device. */
  private final List<Dependencies> latest = new ArrayList<>();

  /** Returns the open cluster of a device. */
  Optional<OpCluster> on(String device) {
    return Optional.ofNullable(bits.get(device))
        .map(latest::get)
        .filter(Dependencies::isOpen)
        .map(cluster -> cluster.group);
  }

  /** Opens a new group as the cluster of a device, and closes the one before it. */
  void open(OpCluster group, String device) {
    Dependencies cluster = dependenciesOf(group);
    cluster.bit = bits.computeIfAbsent(device, unused -> latest.size());
    if (cluster.bit == latest.size()) {
      latest.add(cluster);
    } else {
      close(latest.set(cluster.bit, cluster));
    }
  }

  /** Records that one group takes a result of another. */
  void addDependency(OpCluster producer, OpCluster consumer) {
    Dependencies source = dependenciesOf(producer);
    Dependencies user = dependenciesOf(consumer);
    source.users.add(user);
    addNearestOpen(source, user.needs);
  }

  /** Returns whether any of some other groups needs an open cluster's results, at any distance. */
  boolean isNeededBy(OpCluster cluster, Collection<OpCluster> others) {
    Dependencies source = dependenciesOf(cluster);
    return !source.users.isEmpty() && upstreamOf(others).get(source.bit);
  }

  /** Closes each cluster that would take one of {@code earlier} along, but not {@code later}. */
  void closeThoseOvertaking(Collection<OpCluster> earlier, OpCluster later) {
    BitSet overtaking = upstreamOf(earlier);
    overtaking.andNot(upstreamOf(List.of(later)));
    overtaking.stream().mapToObj(latest::get).forEach(OpenClusters::close);
  }

  /** Returns the open clusters that are among some groups or that those need, at any distance. */
  private BitSet upstreamOf(Collection<OpCluster> groups) {
    BitSet seen = new BitSet();
    BitSet frontier = new BitSet();
    groups.forEach(group -> addNearestOpen(dependenciesOf(group), frontier));
    BitSet next = new BitSet();
    while (!frontier.isEmpty()) {
      seen.or(frontier);
      for (int bit = frontier.nextSetBit(0); bit >= 0; bit = frontier.nextSetBit(bit + 1)) {
        next.or(latest.get(bit).needs);
      }
      frontier.or(next);
      frontier.andNot(seen);
    }
    return seen;
  }

  private static void addNearestOpen(Dependencies group, BitSet clusters) {
    if (group.isOpen()) {
      clusters.set(group.bit);
    } else {
      clusters.or(group.needs);
    }
  }

  /** Frees a cluster's bit. The groups that needed it now need what it needs. */
  private static void close(Dependencies cluster) {
    if (!cluster.isOpen()) {
      return;
    }
    int bit = cluster.bit;
    cluster.bit = CLOSED;
    Deque<Dependencies> pending = new ArrayDeque<>(List.of(cluster));
    while (!pending.isEmpty()) {
      for (Dependencies user : pending.pop().users) {
        if (user.needs.get(bit)) {
          user.needs.clear(bit);
          user.needs.or(cluster.needs);
          if (!user.isOpen()) {
            pending.push(user);
          }
        }
      }
    }
  }

  private Dependencies dependenciesOf(OpCluster group) {
    return dependencies.computeIfAbsent(group, Dependencies::new);
  }
}
