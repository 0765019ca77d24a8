package dev.settle.placer.fix;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Edit;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.tensorflow.proto.DataType;

/** Nodes that no edit can part, and the edits that would put them all on one device. */
final class Unit {
  /** A variable holds state, so it moves only if that saves an edit. */
  private static final int MOVED_RESOURCE = 2 * Targets.WORST_LOSS + 2;

  /** The most regret that one node can add to a {@link Plan}. */
  static final int WORST_REGRET = MOVED_RESOURCE + Targets.WORST_LOSS + 1;

  /**
   * Edits for one device.
   *
   * @param regret how much of the author's intent is lost, which decides between equal numbers
   */
  record Plan(List<Edit> edits, int regret) {}

  /** What a node is to its unit. The order is that in which their requests take effect. */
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
   * @param mustStay see {@link Verdict#mustStay}
   */
  record Member(Node node, Role role, Wish wish, Optional<DeviceName> device, boolean mustStay) {
    static Member of(Node node, Ties ties, Verdict verdict) {
      return new Member(
          node,
          roleOf(node, ties),
          Wish.of(node.device()),
          verdict.deviceOf(node),
          verdict.mustStay(node));
    }

    private static Role roleOf(Node node, Ties ties) {
      DataType type = node.outputType(0);
      boolean isHandle = type == DataType.DT_RESOURCE || DataTypes.isReference(type);
      if (isHandle && node.inputCount() == 0 && node.outputCount() == 1) {
        return Role.OWNER;
      }
      return ties.follows(node) ? Role.FOLLOWER : Role.PLAIN;
    }

    /** Returns whether naming a device here can do more than clearing the request would. */
    boolean isAnchor() {
      return role == Role.OWNER || node.mustCompile();
    }
  }

  private final List<Member> members;
  private final Targets targets;

  private final boolean isLoose;
  private final long anchors;

  /** The device of a member that must stay, if the others can join it. */
  private final Optional<DeviceName> fixedHome;

  /** See {@link Ties#isLoose}. */
  Unit(List<Member> members, boolean isLoose, Targets targets) {
    this.members = members.stream().sorted(Comparator.comparing(Member::role)).toList();
    this.isLoose = isLoose;
    this.targets = targets;
    anchors = members.stream().filter(Member::isAnchor).count();
    fixedHome =
        members.stream()
            .filter(Member::mustStay)
            .flatMap(member -> member.device.stream())
            .findFirst()
            .filter(this::hasKernelsOn);
  }

  List<Member> members() {
    return members;
  }

  boolean isLoose() {
    return isLoose;
  }

  boolean canRunOn(DeviceName device) {
    return fixedHome.map(device::equals).orElseGet(() -> hasKernelsOn(device));
  }

  private boolean hasKernelsOn(DeviceName device) {
    return members.stream().allMatch(member -> targets.canRun(member.node, device));
  }

  /** Returns the best of weakening each request that is in the way, and pinning the owners. */
  Plan planFor(DeviceName device) {
    List<Plan> plans = new ArrayList<>(List.of(plan(device, Optional.empty())));
    if (members.size() > 1 && !plans.get(0).edits.isEmpty()) {
      targets.pins(device).forEach(pin -> plans.add(plan(device, Optional.of(pin))));
    }
    return plans.stream()
        .min(Comparator.comparingInt((Plan plan) -> plan.edits.size()).thenComparing(Plan::regret))
        .orElseThrow();
  }

  private Plan plan(DeviceName device, Optional<DeviceName> ownersPin) {
    List<Edit> edits = new ArrayList<>();
    int regret = 0;
    DeviceName held = DeviceName.ANY;
    for (Member member : members) {
      Wish wish = member.wish;
      int loss = Targets.loss(wish.name(), device);
      // An argument arrives with its device, which overrides every request in the function.
      DeviceName stronger = isLoose && anchors > 0 && !member.node.body().isMain() ? device : held;
      if (member.role == Role.FOLLOWER
          && !wish.isMalformed()
          && !wish.name().isCompatibleWith(stronger)) {
        regret += loss + 1;
        continue;
      }
      DeviceName request = requestFor(member, device, ownersPin);
      if (wish.isMalformed() || !request.equals(wish.name())) {
        edits.add(Edit.setDevice(member.node, request.toString()));
        regret += loss + (member.role == Role.OWNER ? MOVED_RESOURCE : 0);
      }
      held = held.overlay(request);
    }
    return new Plan(edits, regret);
  }

  private DeviceName requestFor(Member member, DeviceName device, Optional<DeviceName> ownersPin) {
    if (member.role == Role.OWNER && ownersPin.isPresent()) {
      return member.wish.name().refines(ownersPin.get()) ? member.wish.name() : ownersPin.get();
    }
    boolean stays = member.wish.admits(device);
    boolean isThere = stays && member.device.map(device::equals).orElse(anchors == 1);
    if (isLoose && member.isAnchor() && !isThere) {
      return targets.pins(device).get(0);
    }
    return stays ? member.wish.name() : Targets.narrow(member.wish.name(), device);
  }
}
