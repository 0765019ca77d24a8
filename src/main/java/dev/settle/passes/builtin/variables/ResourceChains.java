package dev.settle.passes.builtin.variables;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.Solution;
import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import dev.settle.passes.PassContext;
import dev.settle.passes.builtin.support.TfOps;
import dev.settle.passes.resources.Access;
import dev.settle.passes.resources.Accesses;
import dev.settle.passes.resources.Resource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jgrapht.alg.util.UnionFind;
import org.jspecify.annotations.Nullable;

/** Groups the islands of a loop's body by the resources on which one iteration awaits another. */
final class ResourceChains {
  /** The device number of an access that must wait for those on every device. */
  private static final int ANY_DEVICE = 0;

  /** Whether a handle is of a variable that has a copy on each of several devices. */
  static final Analysis<Boolean> COMPOSITE =
      Analysis.<Boolean>forward(
              "composite", Lattices.ANY, (op, result, in) -> op.is("tf.Cast") && in.joined())
          .along((link, fact, tested) -> isMarked(link.target()) || (fact && carries(link)))
          .boundary(place -> isMarked(place.value()));

  private record Key(Resource resource, int device) implements Comparable<Key> {
    // A record's own equals and hashCode are slow until the optimizing compiler has seen them.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that && resource.equals(that.resource) && device == that.device;
    }

    @Override
    public int hashCode() {
      return 31 * resource.hashCode() + device;
    }

    @Override
    public int compareTo(Key other) {
      int order = resource.compareTo(other.resource);
      return order != 0 ? order : Integer.compare(device, other.device);
    }
  }

  private final Accesses accesses;
  private final Set<Value> compositeHandles = new HashSet<>();
  private final Set<Resource> compositeResources = new HashSet<>();
  private final boolean perDevice;

  ResourceChains(PassContext context, boolean perDevice) {
    this.accesses = Accesses.of(context);
    this.perDevice = perDevice;
    if (perDevice) {
      Solution solution = context.solve(COMPOSITE);
      for (Value value : context.graph().values()) {
        if (!solution.get(COMPOSITE, value)) {
          continue;
        }
        Subset<Resource> resources = accesses.identities().of(value);
        if (!resources.isAll()) {
          compositeHandles.add(value);
          resources.elements().each(compositeResources::add);
        }
      }
    }
  }

  /**
   * Returns the islands of each chain in program order, or nothing if the body is to stay as it is:
   * it fetches no control, or one of its ops may touch anything.
   */
  Optional<List<List<Op>>> of(Func body) {
    Op graph = body.entry().first().orElseThrow();
    if (TfOps.terminator(graph).operands().stream().noneMatch(v -> v.type().isControl())) {
      return Optional.empty();
    }
    Map<String, Integer> deviceNumbers = new HashMap<>();
    Map<Op, List<Key>> keys = new LinkedHashMap<>();
    for (Op island : graph.region(0).entry()) {
      if (island.is(TfOps.ISLAND)) {
        Op op = TfOps.wrapped(island).orElseThrow();
        Access access = accesses.of(op);
        if (access.isUnknown()) {
          return Optional.empty();
        }
        op.device().ifPresent(name -> deviceNumbers.putIfAbsent(name, deviceNumbers.size() + 1));
        List<Key> own = keys(op, access, op.device().map(deviceNumbers::get).orElse(ANY_DEVICE));
        if (!own.isEmpty()) {
          keys.put(island, own);
        }
      }
    }
    return Optional.of(group(keys));
  }

  /**
   * Joins the keys that one island has. As in TensorFlow, the groups are sorted by their leaders,
   * and a joined group keeps the leader of the island's lowest key.
   */
  private static List<List<Op>> group(Map<Op, List<Key>> keys) {
    Set<Key> all = new HashSet<>();
    keys.values().forEach(all::addAll);
    UnionFind<Key> groups = new UnionFind<>(all);
    Map<Key, Key> leaders = new HashMap<>();
    Function<Key, Key> leaderOf = key -> leaders.getOrDefault(groups.find(key), key);
    for (List<Key> own : keys.values()) {
      Key leader = leaderOf.apply(own.get(0));
      own.forEach(key -> groups.union(leader, key));
      leaders.put(groups.find(leader), leader);
    }
    SortedMap<Key, List<Op>> chains = new TreeMap<>();
    keys.forEach(
        (island, own) ->
            chains
                .computeIfAbsent(leaderOf.apply(own.get(0)), key -> new ArrayList<>())
                .add(island));
    return List.copyOf(chains.values());
  }

  private List<Key> keys(Op op, Access access, int device) {
    boolean isAllComposite = perDevice && updatesOnlyComposites(op);
    List<Key> keys = new ArrayList<>();
    for (Resource resource : access.resources()) {
      if (resource.kind() != Resource.Kind.FRESH && resource.kind() != Resource.Kind.PER_REPLICA) {
        boolean isOwnCopy = isAllComposite || compositeResources.contains(resource);
        keys.add(new Key(resource, isOwnCopy ? device : ANY_DEVICE));
      }
    }
    return keys;
  }

  private boolean updatesOnlyComposites(Op op) {
    if (!op.is("tf.TPUExecuteAndUpdateVariables")) {
      return false;
    }
    Set<Integer> listed = new HashSet<>();
    for (String list : List.of("device_var_reads_indices", "device_var_updates_indices")) {
      for (Attribute index : op.attributes().elements(list)) {
        if (index instanceof Attribute.Int number) {
          listed.add(number.value().intValue());
        }
      }
    }
    return op.inputs().stream()
        .filter(use -> use.value().isResource())
        .allMatch(use -> compositeHandles.contains(use.value()) == listed.contains(use.index()));
  }

  private static boolean isMarked(Value value) {
    return value instanceof Value.Argument argument
        && argument.attributes().has("tf._composite_device");
  }

  /** The mark passes through calls, islands and graphs, and from a loop's operands inward. */
  private static boolean carries(Link link) {
    Op op = link.target() instanceof Value.Argument ? link.from() : link.target().owner();
    return switch (op.name()) {
      case TfOps.ISLAND, TfOps.GRAPH -> true;
      case "tf.While" -> link.target() instanceof Value.Argument;
      default -> TfOps.isDirectCall(op);
    };
  }
}
