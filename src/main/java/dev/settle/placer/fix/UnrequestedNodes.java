package dev.settle.placer.fix;

import dev.settle.graph.Value;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.ColocationGroup;
import dev.settle.placer.Journal;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Puts the nodes that ask for no device on a chosen one, or on its CPU if they have no kernel. */
final class UnrequestedNodes {
  private final Placement placement;
  private final Model model;

  private final DeviceName target;
  private final DeviceName cpu;

  UnrequestedNodes(Placement placement, DeviceName target) {
    this.placement = placement;
    this.model = placement.model();
    this.target = target;
    this.cpu = target.addressSpace().withType("CPU").withId(0);
  }

  /** Gives the nodes their requests, and returns whether there were any. */
  boolean pin(Journal journal) {
    Map<Node, DeviceName> requests = new LinkedHashMap<>();
    Set<Body> seen = new HashSet<>();
    for (PlacedBody body : placement.distinctBodies()) {
      if (!body.followsCaller() && seen.add(body.body())) {
        for (ColocationGroup group : body.groups()) {
          choiceFor(group)
              .ifPresent(choice -> leadersOf(group).forEach(node -> requests.put(node, choice)));
        }
      }
    }
    requests.forEach((node, request) -> journal.setDevice(node, request.toString()));
    return !requests.isEmpty();
  }

  /**
   * A group that is where some request puts it stays there. One that prefers the CPU is told so,
   * because it would otherwise inherit the target from a call that TensorFlow inlines.
   */
  private Optional<DeviceName> choiceFor(ColocationGroup group) {
    if (!isPlacedByDefault(group)) {
      return Optional.empty();
    }
    String preferred = placement.cluster().device(group.feasible().get(0)).type();
    boolean staysOnCpu = preferred.equals("CPU") && !target.isCompatibleWith(cpu.withId(null));
    return (staysOnCpu ? Stream.of(cpu) : Stream.of(target, cpu))
        .filter(choice -> canRun(group, choice))
        .findFirst();
  }

  private static boolean isPlacedByDefault(ColocationGroup group) {
    return group.nodes().stream().allMatch(node -> node.device().isEmpty())
        && group.device().isPresent()
        && group.feasible().indexOf(group.device().getAsInt()) == 0;
  }

  private boolean canRun(ColocationGroup group, DeviceName choice) {
    return group.feasible().stream()
        .anyMatch(index -> placement.cluster().device(index).name().refines(choice));
  }

  /** In a function, what is tied to a resource argument follows the variable that is passed in. */
  private List<Node> leadersOf(ColocationGroup group) {
    return group.nodes().stream().anyMatch(this::usesResourceArgument) ? List.of() : group.nodes();
  }

  private boolean usesResourceArgument(Node node) {
    return model.functionsOf(node).isEmpty()
        && node.op().operands().stream()
            .anyMatch(input -> input instanceof Value.Argument && input.isResource());
  }
}
