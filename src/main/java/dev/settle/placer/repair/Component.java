package dev.settle.placer.repair;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Edit;
import dev.settle.placer.repair.PottsLabelling.Neighbours;
import dev.settle.placer.repair.ResourceGroup.Candidate;
import dev.settle.placer.repair.ResourceGroup.Member;
import dev.settle.placer.repair.ResourceGroup.Role;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A part of a model that has an error and can be repaired alone, with the edits worth trying. */
final class Component {
  private final TargetDevices targets;
  private final List<ResourceGroup> groups = new ArrayList<>();
  private final Map<Node, Integer> groupIndexes = new HashMap<>();

  /** The edit that drops each {@code _class} entry, with the node that has the entry. */
  private final Map<Edit.DropColocation, Node> ties = new LinkedHashMap<>();

  private final List<DeviceName> devices;
  private final List<Edit> unavoidable = new ArrayList<>();

  /** Describes the nodes as they are now, with {@code remaining} as the Placer's view of them. */
  Component(
      List<Node> nodes, Decomposition parts, TargetDevices targets, RemainingErrors remaining) {
    this.targets = targets;
    Map<Object, List<Member>> byGroup = new LinkedHashMap<>();
    for (Node node : nodes) {
      Member member = Member.of(node, parts, remaining);
      byGroup.computeIfAbsent(parts.groupOf(node), key -> new ArrayList<>()).add(member);
      node.colocations().forEach(target -> ties.put(Edit.dropColocation(node, target), node));
    }
    for (List<Member> members : byGroup.values()) {
      members.forEach(member -> groupIndexes.put(member.node(), groups.size()));
      groups.add(new ResourceGroup(members, parts.crossesCall(members.get(0).node()), targets));
    }
    devices = targets.distinctFor(namedDevices());
    for (ResourceGroup group : groups) {
      Node first = group.members().get(0).node();
      if (isUnsatisfiable(group) && remaining.blamed().contains(first)) {
        unavoidable.add(Edit.setDevice(first, ""));
      }
    }
  }

  private Set<DeviceName> namedDevices() {
    Set<DeviceName> names = new HashSet<>();
    for (ResourceGroup group : groups) {
      for (Member member : group.members()) {
        names.add(member.parsed().name());
        member.device().filter(device -> group.crossesCall()).ifPresent(names::add);
      }
    }
    return names;
  }

  /**
   * Returns whether a group is one node whose request no device meets, so that it must be edited.
   */
  private boolean isUnsatisfiable(ResourceGroup group) {
    Member only = group.members().get(0);
    return group.members().size() == 1
        && only.role() == Role.PLAIN
        && !only.node().device().isEmpty()
        && devices.stream()
            .noneMatch(device -> only.parsed().admits(device) && group.canRunOn(device));
  }

  /** Returns the edits that every cure has in some form. */
  List<Edit> unavoidable() {
    return unavoidable;
  }

  /** Gives each group a device, so that the fewest requests and ties are in the way. */
  List<Edit> proposal() {
    int size = groupIndexes.size() + ties.size() + 1;
    double perEdit = (double) size * ResourceGroup.WORST_PENALTY;
    double[][] costs = new double[groups.size()][devices.size()];
    for (int i = 0; i < groups.size(); i++) {
      for (int label = 0; label < devices.size(); label++) {
        Candidate candidate = groups.get(i).candidateFor(devices.get(label));
        int count = groups.get(i).canRunOn(devices.get(label)) ? candidate.edits().size() : size;
        costs[i][label] = count * perEdit + candidate.penalty();
      }
    }
    List<Neighbours> links =
        ties.keySet().stream().map(this::ends).filter(link -> link.one() != link.other()).toList();
    int[] labels = PottsLabelling.solve(costs, links, perEdit + ResourceGroup.DROPPED_TIE);
    List<Edit> edits = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      edits.addAll(groups.get(i).candidateFor(devices.get(labels[i])).edits());
    }
    for (Edit.DropColocation tie : ties.keySet()) {
      Neighbours link = ends(tie);
      if (labels[link.one()] != labels[link.other()]) {
        edits.add(tie);
      }
    }
    return edits;
  }

  /** A tie to a function's argument names no node, and counts as one within the group. */
  private Neighbours ends(Edit.DropColocation tie) {
    Node node = Objects.requireNonNull(ties.get(tie));
    Node target = node.body().node(tie.target()).orElse(node);
    return new Neighbours(groupIndex(node), groupIndex(target));
  }

  private int groupIndex(Node node) {
    return Objects.requireNonNull(groupIndexes.get(node));
  }

  /** Returns edits that cure whatever can be cured: no tie is left, and no request but pins. */
  List<Edit> fullReset() {
    List<Edit> edits = new ArrayList<>(ties.keySet());
    for (ResourceGroup group : groups) {
      DeviceName home = devices.stream().filter(group::canRunOn).findFirst().orElse(devices.get(0));
      for (Member member : group.members()) {
        boolean needsPin = group.crossesCall() && member.isAnchor();
        String request = needsPin ? targets.pins(home).get(0).toString() : "";
        if (!request.equals(member.node().device())) {
          edits.add(Edit.setDevice(member.node(), request));
        }
      }
    }
    return edits;
  }

  /** Returns every edit that a smallest cure may add to the {@link #unavoidable} ones. */
  List<Edit> choices() {
    List<Edit> choices = new ArrayList<>();
    List<Edit> pins = new ArrayList<>();
    Set<Edit> taken = Set.copyOf(unavoidable);
    for (ResourceGroup group : groups) {
      for (Member member : group.members()) {
        Edit clear = Edit.setDevice(member.node(), "");
        if (!member.node().device().isEmpty() && !taken.contains(clear)) {
          choices.add(clear);
        }
        if (member.isAnchor()) {
          devices.stream()
              .filter(group::canRunOn)
              .map(device -> Edit.setDevice(member.node(), device.toString()))
              .forEach(pins::add);
        }
      }
    }
    choices.addAll(ties.keySet());
    choices.addAll(pins);
    return choices;
  }
}
