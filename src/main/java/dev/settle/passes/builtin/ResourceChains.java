package dev.settle.passes.builtin;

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
import dev.settle.passes.resources.Access;
import dev.settle.passes.resources.Accesses;
import dev.settle.passes.resources.Resource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jgrapht.alg.util.UnionFind;

/** Groups the islands of a loop's body by the resources on which one iteration awaits another. */
final class ResourceChains {
  /** The device number of an access that must wait for those on every device. */
  private static final int ANY_DEVICE = 0;

  private static final Comparator<Key> KEY_ORDER =
      Comparator.comparing(Key::resource).thenComparingInt(Key::device);

  /** Whether a handle is of a variable that has a copy on each of several devices. */
  private static final Analysis<Boolean> COMPOSITE =
      Analysis.<Boolean>forward(
              "composite", Lattices.ANY, (op, result, in) -> op.is("tf.Cast") && in.joined())
          .along((link, fact, tested) -> isMarked(link.target()) || (fact && carries(link)))
          .boundary(place -> isMarked(place.value()));

  private record Key(Resource resource, int device) {}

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
        Subset<Resource> resources = accesses.identities().of(value);
        if (solution.get(COMPOSITE, value) && !resources.isAll()) {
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
    UnionFind<Key> together = new UnionFind<>(Set.of());
    SortedSet<Key> keys = new TreeSet<>(KEY_ORDER);
    Map<Op, Key> members = new LinkedHashMap<>();
    for (Op island : graph.region(0).entry()) {
      if (island.is(TfOps.ISLAND)) {
        Op op = TfOps.wrapped(island).orElseThrow();
        Access access = accesses.of(op);
        if (access.isUnknown()) {
          return Optional.empty();
        }
        for (Key key : keys(op, access, deviceNumbers)) {
          if (keys.add(key)) {
            together.addElement(key);
          }
          together.union(members.computeIfAbsent(island, unused -> key), key);
        }
      }
    }
    Map<Key, List<Op>> chains = new LinkedHashMap<>();
    keys.forEach(key -> chains.computeIfAbsent(together.find(key), unused -> new ArrayList<>()));
    members.forEach(
        (island, key) -> chains.getOrDefault(together.find(key), List.of()).add(island));
    return Optional.of(List.copyOf(chains.values()));
  }

  private List<Key> keys(Op op, Access access, Map<String, Integer> deviceNumbers) {
    boolean isAllComposite = perDevice && updatesOnlyComposites(op);
    List<Key> keys = new ArrayList<>();
    for (Resource resource : access.resources()) {
      Optional<String> device =
          op.device().filter(name -> isAllComposite || compositeResources.contains(resource));
      device.ifPresent(name -> deviceNumbers.putIfAbsent(name, deviceNumbers.size() + 1));
      if (resource.kind() != Resource.Kind.FRESH && resource.kind() != Resource.Kind.PER_REPLICA) {
        keys.add(new Key(resource, device.map(deviceNumbers::get).orElse(ANY_DEVICE)));
      }
    }
    return keys;
  }

  private boolean updatesOnlyComposites(Op op) {
    Set<Integer> listed = new HashSet<>();
    for (String list : List.of("device_var_reads_indices", "device_var_updates_indices")) {
      for (Attribute index : op.attributes().elements(list)) {
        if (index instanceof Attribute.Int number) {
          listed.add(number.value().intValue());
        }
      }
    }
    return op.is("tf.TPUExecuteAndUpdateVariables")
        && op.inputs().stream()
            .filter(use -> use.value().type().isResource())
            .allMatch(
                use -> compositeHandles.contains(use.value()) == listed.contains(use.index()));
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
      default -> TfOps.isCall(op);
    };
  }
}
