package dev.settle.placer.repair;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Edit;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tensorflow.proto.DataType;

/** Nodes that resources bind to one device, and the edits that would put them on a given one. */
final class ResourceGroup {
  /** Dropping a tie loses more than changing the request of the node that has the tie. */
  static final int DROPPED_TIE = TargetDevices.WORST_LOSS + 1;

  /** A node with no tie of its own did not cause the conflict, so the tie to it goes first. */
  private static final int MOVED_BYSTANDER = DROPPED_TIE + 1;

  /** A variable holds state, so it moves only if that saves an edit. */
  private static final int MOVED_RESOURCE = MOVED_BYSTANDER + 2 * TargetDevices.WORST_LOSS + 2;

  /** The most penalty that one node can add to a {@link Candidate}. */
  static final int WORST_PENALTY = MOVED_RESOURCE + TargetDevices.WORST_LOSS + 1;

  /**
   * Edits for one device.
   *
   * @param penalty how much of the author's intent is lost, which decides between equal numbers
   */
  record Candidate(List<Edit> edits, int penalty) {}

  /** A node's role in its group. Requests take effect in the order of these roles. */
  enum Role {
    /** It makes a resource, and its request overrides those of the followers. */
    OWNER,
    /** Its request must hold. */
    PLAIN,
    /** Its request counts only if it agrees with those before it. */
    FOLLOWER
  }

  /**
   * One node.
   *
   * @param device where the Placer puts it now
   * @param required see {@link RemainingErrors#requiredDevice}
   */
  record Member(
      Node node,
      Role role,
      ParsedRequest parsed,
      Optional<DeviceName> device,
      Optional<DeviceName> required) {
    static Member of(Node node, Decomposition parts, RemainingErrors remaining) {
      return new Member(
          node,
          roleOf(node, parts),
          ParsedRequest.of(node.device()),
          remaining.deviceOf(node),
          remaining.requiredDevice(node));
    }

    private static Role roleOf(Node node, Decomposition parts) {
      DataType type = node.outputType(0);
      boolean isHandle = type == DataType.DT_RESOURCE || DataTypes.isReference(type);
      if (isHandle && node.inputCount() == 0 && node.outputCount() == 1) {
        return Role.OWNER;
      }
      return parts.follows(node) ? Role.FOLLOWER : Role.PLAIN;
    }

    /** Returns the penalty of editing this node at all. */
    int reluctance() {
      if (role == Role.OWNER) {
        return MOVED_RESOURCE;
      }
      return node.colocations().isEmpty() ? MOVED_BYSTANDER : 0;
    }

    /** Returns whether naming a device here can do more than clearing the request would. */
    boolean isAnchor() {
      return role == Role.OWNER || node.mustCompile();
    }
  }

  private final List<Member> members;
  private final TargetDevices targets;
  private final Map<DeviceName, Boolean> runsOn = new HashMap<>();

  private final boolean crossesCall;
  private final long anchors;

  /** The device that a member requires, if the others can join it. */
  private final Optional<DeviceName> fixedHome;

  /** See {@link Decomposition#crossesCall}. */
  ResourceGroup(List<Member> members, boolean crossesCall, TargetDevices targets) {
    this.members = members.stream().sorted(Comparator.comparing(Member::role)).toList();
    this.crossesCall = crossesCall;
    this.targets = targets;
    anchors = members.stream().filter(Member::isAnchor).count();
    fixedHome =
        members.stream()
            .flatMap(member -> member.required.stream())
            .findFirst()
            .filter(this::hasKernelsOn);
  }

  List<Member> members() {
    return members;
  }

  boolean crossesCall() {
    return crossesCall;
  }

  boolean canRunOn(DeviceName device) {
    return fixedHome.map(device::equals).orElseGet(() -> hasKernelsOn(device));
  }

  private boolean hasKernelsOn(DeviceName device) {
    return runsOn.computeIfAbsent(
        device, unused -> members.stream().allMatch(member -> targets.canRun(member.node, device)));
  }

  /** Tries relaxing each conflicting request, and pinning the owners, and returns the cheaper. */
  Candidate candidateFor(DeviceName device) {
    List<Candidate> candidates = new ArrayList<>(List.of(candidate(device, Optional.empty())));
    if (members.size() > 1 && !candidates.get(0).edits.isEmpty()) {
      targets.pins(device).forEach(pin -> candidates.add(candidate(device, Optional.of(pin))));
    }
    return candidates.stream()
        .min(
            Comparator.comparingInt((Candidate candidate) -> candidate.edits.size())
                .thenComparing(Candidate::penalty))
        .orElseThrow();
  }

  private Candidate candidate(DeviceName device, Optional<DeviceName> ownersPin) {
    List<Edit> edits = new ArrayList<>();
    int penalty = 0;
    DeviceName held = DeviceName.ANY;
    for (Member member : members) {
      ParsedRequest parsed = member.parsed;
      int loss = TargetDevices.loss(parsed.name(), device);
      // An argument arrives with its device, which overrides every request in the function.
      DeviceName stronger =
          crossesCall && anchors > 0 && !member.node.body().isMain() ? device : held;
      if (member.role == Role.FOLLOWER
          && !parsed.isMalformed()
          && !parsed.name().isCompatibleWith(stronger)) {
        penalty += loss + 1;
        continue;
      }
      DeviceName request = requestFor(member, device, ownersPin);
      if (parsed.isMalformed() || !request.equals(parsed.name())) {
        edits.add(Edit.setDevice(member.node, request.toString()));
        penalty += loss + member.reluctance();
      }
      held = held.overlay(request);
    }
    return new Candidate(edits, penalty);
  }

  private DeviceName requestFor(Member member, DeviceName device, Optional<DeviceName> ownersPin) {
    if (member.role == Role.OWNER && ownersPin.isPresent()) {
      return member.parsed.name().refines(ownersPin.get()) ? member.parsed.name() : ownersPin.get();
    }
    boolean stays = member.parsed.admits(device);
    boolean isThere = stays && member.device.map(device::equals).orElse(anchors == 1);
    if (crossesCall && member.isAnchor() && !isThere) {
      return targets.pins(device).get(0);
    }
    return stays ? member.parsed.name() : TargetDevices.narrow(member.parsed.name(), device);
  }
}
