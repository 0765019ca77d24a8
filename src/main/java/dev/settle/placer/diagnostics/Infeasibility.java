package dev.settle.placer.diagnostics;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.groups.Constraint;
import dev.settle.placer.groups.Witness;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.workgraph.Vertex;
import java.util.*;
import java.util.stream.Stream;

/**
 * Why no device satisfies a group's constraint.
 *
 * @param cause what is equal for the groups that share one finding
 * @param request the request that no device meets
 * @param witnesses the demands and missing kernels that rule out every device
 */
record Infeasibility(
    Code code, Object cause, Constraint constraint, DeviceName request, List<Witness> witnesses) {
  static Infeasibility of(Constraint constraint, Devices devices) {
    List<Witness> witnesses = new ArrayList<>(constraint.demands());
    for (Witness witness : witnesses) {
      if (!devices.exists(witness.name())) {
        DeviceName asked = witness.name();
        DeviceName absent = absentHost(asked, devices).orElse(asked);
        return new Infeasibility(Code.NO_SUCH_DEVICE, absent, constraint, asked, List.of(witness));
      }
    }
    DeviceName request = constraint.request();
    List<Object> cause = new ArrayList<>(List.of(request));
    if (!devices.exists(request)) {
      return new Infeasibility(Code.NO_SUCH_DEVICE, cause, constraint, request, witnesses);
    }
    for (Witness limit : constraint.limits()) {
      witnesses.add(limit);
      cause.add(limit.role() == Witness.Role.KERNEL ? limit.origin().kind.type() : limit.role());
    }
    return new Infeasibility(Code.NO_KERNEL_ON_DEVICE, cause, constraint, request, witnesses);
  }

  /** Returns the job or task of a request if the cluster lacks it, whatever device it asks for. */
  private static Optional<DeviceName> absentHost(DeviceName request, Devices devices) {
    DeviceName job = new DeviceName(request.job(), null, null, null, null);
    DeviceName task = new DeviceName(request.job(), null, request.task(), null, null);
    return Stream.of(job, task).filter(host -> !devices.exists(host)).findFirst();
  }

  /** Returns the infeasibility as a clause about the node with the quoted name {@code subject}. */
  String clause(Causes causes, String subject) {
    if (code == Code.NO_SUCH_DEVICE) {
      Optional<DeviceName> host = absentHost(request, causes.devices());
      return "the cluster has no " + host.map(DeviceName::toString).orElse("such device");
    }
    List<Witness> limits = constraint.limits();
    String culprit = limits.size() == 1 ? causes.quote(limits.get(0)) : "its group";
    String types = causes.either(constraint.types());
    return (culprit.equals(subject) ? "it" : culprit) + " runs only on " + types;
  }

  /** Returns the chain of facts that leads to the infeasibility at a member of the group. */
  List<Step> steps(Causes causes, Vertex member) {
    List<Step> steps = new ArrayList<>(causes.from(witnesses, member));
    if (code == Code.NO_SUCH_DEVICE) {
      String devices = Diagnostics.abridged(causes.devices().texts());
      steps.add(new Step(causes.naming().name(member), "The cluster has " + devices + "."));
    }
    return steps;
  }
}
