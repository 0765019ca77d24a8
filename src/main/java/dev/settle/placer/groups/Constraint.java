package dev.settle.placer.groups;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.groups.Witness.Role;
import dev.settle.placer.kernels.DeviceTypes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a colocation group needs of its device.
 *
 * @param request the merged request of its members
 * @param resource the request of the resources in it, which outweighs the others
 * @param assigned the device of an argument or result in it, which is never relaxed
 * @param types the device types that have a kernel for every member
 * @param witnesses the few vertices that account for all this
 */
public record Constraint(
    DeviceName request,
    DeviceName resource,
    DeviceName assigned,
    DeviceTypes types,
    List<Witness> witnesses) {

  /**
   * Returns the names of two groups merged, with the types of this one, or nothing on a conflict.
   *
   * @param restores whether a resource then restores what soft merging dropped from the request. It
   *     does in a join, but not when a function hands its needs to its caller.
   */
  public Optional<Constraint> mergeNames(Constraint other, boolean soft, boolean restores) {
    Optional<DeviceName> requests =
        soft ? request.softMerge(other.request) : request.merge(other.request);
    if (requests.isEmpty() || !canShareResources(other)) {
      return Optional.empty();
    }
    DeviceName resources = resource.overlay(other.resource);
    DeviceName fixed = assigned.overlay(other.assigned);
    DeviceName wish = restores ? requests.get().overlay(fixed).overlay(resources) : requests.get();
    Constraint merged = new Constraint(wish, resources, fixed, types, witnesses);
    return Optional.of(merged.withWitnesses(merged.selectWitnesses(this, other)));
  }

  public boolean canShareResources(Constraint other) {
    return resource.isCompatibleWith(other.resource) && assigned.isCompatibleWith(other.assigned);
  }

  /** Returns this with its request replaced by that of the group whose resource it uses. */
  public Constraint yieldingTo(Constraint source) {
    List<Witness> kept = new ArrayList<>(witnesses);
    kept.removeIf(witness -> witness.role() == Role.REQUEST || witness.role() == Role.CLASH);
    DeviceName wish = source.request.overlay(assigned).overlay(resource);
    return new Constraint(wish, resource, assigned, types, kept);
  }

  /** Returns whether merging {@code other} into this would leave all as it is. */
  boolean absorbs(Constraint other) {
    return types.equals(other.types)
        && request.refines(other.request)
        && request.refines(resource)
        && request.refines(assigned)
        && resource.refines(other.resource)
        && assigned.refines(other.assigned);
  }

  /** Returns this with the types that it shares with {@code other}, if there are any. */
  public Optional<Constraint> mergeTypes(Constraint other) {
    DeviceTypes common = types.intersect(other.types);
    if (common.isEmpty()) {
      return Optional.empty();
    }
    List<Witness> all = new ArrayList<>(witnesses);
    if (common.count() < types.count()) {
      if (common.count() == other.types.count()) {
        all.removeIf(Witness::limitsTypes);
      }
      all.addAll(other.limits());
    }
    return Optional.of(new Constraint(request, resource, assigned, common, all));
  }

  /** Returns this with fewer types, for the reason that a witness gives. */
  public Constraint limitedTo(DeviceTypes fewer, Witness reason) {
    List<Witness> all = new ArrayList<>(witnesses);
    all.removeIf(Witness::limitsTypes);
    all.add(reason);
    return new Constraint(request, resource, assigned, fewer, all);
  }

  public Constraint withWitnesses(List<Witness> others) {
    return new Constraint(request, resource, assigned, types, others);
  }

  /** Returns the witnesses of the request, the strongest first. */
  public List<Witness> demands() {
    return select(Witness::demandsDevice);
  }

  /** Returns the witnesses of the types. */
  public List<Witness> limits() {
    return select(Witness::limitsTypes);
  }

  /** Returns two requests that soft placement cancelled against each other, or none. */
  public List<Witness> clashes() {
    return select(witness -> witness.role() == Role.CLASH);
  }

  /** This runs for every tie of a large graph, where a stream costs several times as much. */
  private List<Witness> select(Predicate<Witness> test) {
    List<Witness> selected = new ArrayList<>(witnesses);
    selected.removeIf(test.negate());
    return selected;
  }

  /** Returns the strongest witness whose demand contradicts that name. */
  public Optional<Witness> opposing(DeviceName name) {
    return demands().stream().filter(witness -> !witness.name().isCompatibleWith(name)).findFirst();
  }

  /** Keeps the limits of {@code first}, and of both sides the demands that add to the request. */
  private List<Witness> selectWitnesses(Constraint first, Constraint second) {
    List<Witness> candidates = new ArrayList<>(first.witnesses);
    candidates.addAll(second.witnesses);
    candidates.sort(Comparator.comparing(Witness::role));
    List<Witness> kept = new ArrayList<>();
    int explained = 0;
    for (Witness witness : candidates) {
      int fields = witness.demandsDevice() ? sharedFields(witness.name()) : 0;
      if ((fields & ~explained) != 0) {
        kept.add(witness);
        explained |= fields;
      }
    }
    for (Witness witness : first.witnesses) {
      if (witness.limitsTypes()) {
        kept.add(witness);
      }
    }
    if (!request.isFull()) {
      kept.addAll(clashBetween(first, second));
    }
    return kept;
  }

  private static List<Witness> clashBetween(Constraint first, Constraint second) {
    if (first.request.isCompatibleWith(second.request)) {
      List<Witness> earlier = first.clashes();
      return earlier.isEmpty() ? second.clashes() : earlier;
    }
    List<Witness> sides = new ArrayList<>();
    first.opposing(second.request).ifPresent(witness -> sides.add(witness.as(Role.CLASH)));
    second.opposing(first.request).ifPresent(witness -> sides.add(witness.as(Role.CLASH)));
    return sides;
  }

  /** Returns a bit for each field that a name sets as the request does. */
  private int sharedFields(DeviceName name) {
    return bit(0, name.job(), request.job())
        | bit(1, name.replica(), request.replica())
        | bit(2, name.task(), request.task())
        | bit(3, name.type(), request.type())
        | bit(4, name.id(), request.id());
  }

  private static int bit(int position, @Nullable Object mine, @Nullable Object merged) {
    return mine != null && mine.equals(merged) ? 1 << position : 0;
  }

  /** Returns the requests that soft placement tries in turn, starting with the request itself. */
  List<DeviceName> relaxations() {
    DeviceName firm = resource.overlay(assigned);
    DeviceName gentle =
        request
            .withType(firm.type() == null ? null : request.type())
            .withId(firm.id() == null ? null : request.id());
    return List.of(request, gentle, request.addressSpace().overlay(assigned));
  }
}
