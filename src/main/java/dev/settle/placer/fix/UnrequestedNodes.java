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

/** Puts the nodes that ask for no device on a chosen one, or on its CPU if they have no kernel. */
final class UnrequestedNodes {
  private final Placement placement;
  private final Model model;

  /** The chosen device and then the CPU beside it. */
  private final List<DeviceName> choices;

  UnrequestedNodes(Placement placement, DeviceName target) {
    this.placement = placement;
    this.model = placement.model();
    // Left without a request, a node would inherit the chosen device from a call that is inlined.
    choices = List.of(target, target.addressSpace().withType("CPU").withId(0));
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

  /** A group in which some node has a request goes where that asks. */
  private Optional<DeviceName> choiceFor(ColocationGroup group) {
    if (group.nodes().stream().anyMatch(node -> !node.device().isEmpty())) {
      return Optional.empty();
    }
    return choices.stream().filter(choice -> canRun(group, choice)).findFirst();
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
