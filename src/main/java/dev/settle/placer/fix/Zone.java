package dev.settle.placer.fix;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Edit;
import dev.settle.placer.fix.Labelling.Link;
import dev.settle.placer.fix.Unit.Member;
import dev.settle.placer.fix.Unit.Plan;
import dev.settle.placer.fix.Unit.Role;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A part of a model that has an error, and the edits that are worth trying there. */
final class Zone {
  /** A tie was made for speed, so it goes only after any request but a variable's. */
  private static final int DROPPED_TIE = Targets.WORST_LOSS + 1;

  private final Targets targets;
  private final List<Unit> units = new ArrayList<>();
  private final Map<Node, Integer> unitIndexes = new HashMap<>();

  /** The edit that drops each {@code _class} entry, with the node that has the entry. */
  private final Map<Edit.DropColocation, Node> ties = new LinkedHashMap<>();

  private final List<DeviceName> devices;
  private final List<Edit> unavoidable = new ArrayList<>();

  /** Describes the nodes as they are now, with {@code verdict} as the Placer's view of them. */
  Zone(List<Node> nodes, Ties structure, Targets targets, Verdict verdict) {
    this.targets = targets;
    Map<Object, List<Member>> byUnit = new LinkedHashMap<>();
    for (Node node : nodes) {
      Member member = Member.of(node, structure, verdict);
      byUnit.computeIfAbsent(structure.unitOf(node), key -> new ArrayList<>()).add(member);
      node.colocations().forEach(target -> ties.put(Edit.dropColocation(node, target), node));
    }
    for (List<Member> members : byUnit.values()) {
      members.forEach(member -> unitIndexes.put(member.node(), units.size()));
      units.add(new Unit(members, structure.isLoose(members.get(0).node()), targets));
    }
    devices = targets.distinctFor(namedDevices());
    for (Unit unit : units) {
      Node first = unit.members().get(0).node();
      if (isHopeless(unit) && verdict.blamed().contains(first)) {
        unavoidable.add(Edit.setDevice(first, ""));
      }
    }
  }

  private Set<DeviceName> namedDevices() {
    Set<DeviceName> names = new HashSet<>();
    for (Unit unit : units) {
      for (Member member : unit.members()) {
        names.add(member.wish().name());
        member.device().filter(device -> unit.isLoose()).ifPresent(names::add);
      }
    }
    return names;
  }

  /** A node on its own whose request no device can meet is cured by no edit but its own. */
  private boolean isHopeless(Unit unit) {
    Member only = unit.members().get(0);
    return unit.members().size() == 1
        && only.role() == Role.PLAIN
        && !only.node().device().isEmpty()
        && devices.stream()
            .noneMatch(device -> only.wish().admits(device) && unit.canRunOn(device));
  }

  /** Returns the edits that every cure has in some form. */
  List<Edit> unavoidable() {
    return unavoidable;
  }

  /** Gives each unit a device, so that the fewest requests and ties are in the way. */
  List<Edit> proposal() {
    int size = unitIndexes.size() + ties.size() + 1;
    double perEdit = (double) size * Unit.WORST_REGRET;
    double[][] costs = new double[units.size()][devices.size()];
    for (int i = 0; i < units.size(); i++) {
      for (int label = 0; label < devices.size(); label++) {
        Plan plan = units.get(i).planFor(devices.get(label));
        int count = units.get(i).canRunOn(devices.get(label)) ? plan.edits().size() : size;
        costs[i][label] = count * perEdit + plan.regret();
      }
    }
    List<Link> links =
        ties.keySet().stream().map(this::ends).filter(link -> link.one() != link.other()).toList();
    int[] labels = Labelling.solve(costs, links, perEdit + DROPPED_TIE);
    List<Edit> edits = new ArrayList<>();
    for (int i = 0; i < units.size(); i++) {
      edits.addAll(units.get(i).planFor(devices.get(labels[i])).edits());
    }
    for (Edit.DropColocation tie : ties.keySet()) {
      Link link = ends(tie);
      if (labels[link.one()] != labels[link.other()]) {
        edits.add(tie);
      }
    }
    return edits;
  }

  /** A tie to a function's argument names no node, and counts as one within the unit. */
  private Link ends(Edit.DropColocation tie) {
    Node node = Objects.requireNonNull(ties.get(tie));
    Node target = node.body().node(tie.target()).orElse(node);
    return new Link(unitIndex(node), unitIndex(target));
  }

  private int unitIndex(Node node) {
    return Objects.requireNonNull(unitIndexes.get(node));
  }

  /** Returns edits that cure whatever can be cured: no tie is left, and no request but pins. */
  List<Edit> cleanSlate() {
    List<Edit> edits = new ArrayList<>(ties.keySet());
    for (Unit unit : units) {
      DeviceName home = devices.stream().filter(unit::canRunOn).findFirst().orElse(devices.get(0));
      for (Member member : unit.members()) {
        boolean needsPin = unit.isLoose() && member.isAnchor();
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
    for (Unit unit : units) {
      for (Member member : unit.members()) {
        Edit clear = Edit.setDevice(member.node(), "");
        if (!member.node().device().isEmpty() && !taken.contains(clear)) {
          choices.add(clear);
        }
        if (member.isAnchor()) {
          devices.stream()
              .filter(unit::canRunOn)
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
