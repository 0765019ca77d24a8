package dev.settle.placer;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Diagnostic.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reports the requests that an {@link Assignment} could not meet, or silently did not. */
final class RequestReport {
  private final WorkGraph graph;
  private final Groups groups;
  private final Assignment assignment;
  private final Devices devices;
  private final Findings findings;
  private final Causes causes;

  RequestReport(PlacedGraph placed, Findings findings) {
    this.graph = placed.graph();
    this.groups = placed.groups();
    this.assignment = placed.assignment();
    this.devices = placed.devices();
    this.findings = findings;
    this.causes = new Causes(devices, groups, findings.naming());
  }

  void write() {
    for (Vertex vertex : assignment.failures()) {
      // A vertex without any kernel is already reported for that.
      if (!groups.constraint(vertex).types().isEmpty()) {
        reportFailure(vertex);
      }
    }
    for (int id = 0; id < graph.size(); id++) {
      Vertex vertex = graph.vertex(id);
      int device = assignment.device(vertex);
      if (device != Devices.NONE
          && vertex.asks()
          && !devices.name(device).refines(vertex.request.name())) {
        reportIgnored(vertex, device);
      }
    }
  }

  private void reportFailure(Vertex first) {
    Constraint constraint = groups.constraint(first);
    Obstacle obstacle = obstacle(constraint);
    Draft draft = findings.refusal(obstacle.code, obstacle.cause, first);
    DeviceName target = devices.name(nearest(constraint));
    for (Vertex member : groups.members(first)) {
      draft.involves(findings.name(member));
      DeviceName asked = member.request.name();
      if (asked.isCompatibleWith(constraint.request()) && !target.refines(asked)) {
        member.asker.setDevice(retarget(asked, target)).ifPresent(draft::edits);
      }
    }
    String advice =
        "Create the resources that the function takes on a "
            + causes.either(constraint.types())
            + ".";
    List<Witness> movers =
        constraint.demands().stream()
            .filter(one -> one.isEditable() && !target.refines(one.name()))
            .toList();
    movers.forEach(
        one -> one.origin().asker.setDevice(retarget(one.name(), target)).ifPresent(draft::edits));
    if (!movers.isEmpty()) {
      advice =
          Vertex.adviceToAsk(causes.quote(movers.get(0)), retarget(movers.get(0).name(), target));
    }
    if (draft.isBlank()) {
      Vertex focus = obstacle.witnesses.isEmpty() ? first : obstacle.witnesses.get(0).member();
      String asker =
          obstacle.witnesses.isEmpty()
              ? findings.quote(first)
              : causes.quote(obstacle.witnesses.get(0));
      draft.says(
          asker
              + " cannot be placed on "
              + constraint.request()
              + ": "
              + obstacle.clause(constraint)
              + ".");
      draft.because(causes.from(obstacle.witnesses, focus)).advises(advice);
      obstacle.conclusion(focus).ifPresent(draft::because);
    }
  }

  private void reportIgnored(Vertex vertex, int device) {
    Constraint constraint = groups.constraint(vertex);
    DeviceName asked = vertex.request.name();
    Optional<Witness> winner = constraint.opposing(asked);
    Draft draft;
    if (constraint.request().refines(asked)) {
      Obstacle obstacle = obstacle(constraint);
      draft = findings.warning(Code.REQUEST_DROPPED, obstacle.cause, vertex);
      if (draft.isBlank()) {
        draft.says(
            outcome(vertex, "soft placement", device) + ": " + obstacle.clause(constraint) + ".");
        draft.because(causes.from(obstacle.witnesses, vertex));
        obstacle.conclusion(vertex).ifPresent(draft::because);
      }
    } else if (winner.isPresent() || constraint.clashes().isEmpty()) {
      draft =
          findings.warning(Code.REQUEST_OVERRIDDEN, List.of(asked, constraint.request()), vertex);
      if (draft.isBlank()) {
        List<Witness> winners = winner.map(List::of).orElse(constraint.demands());
        boolean isCaller = winner.isPresent() && winner.get().role() == Witness.Role.CALLER;
        draft.says(outcome(vertex, isCaller ? "its call" : "a tie", device) + ".");
        draft.because(ownRequest(vertex)).because(causes.from(winners, vertex));
      }
    } else {
      draft =
          findings.warning(
              Code.REQUEST_DROPPED, List.of(asked, constraint.request(), device), vertex);
      if (draft.isBlank()) {
        draft.says(
            outcome(vertex, "soft placement", device)
                + ": nodes that share a device ask for different ones.");
        draft.because(ownRequest(vertex)).because(causes.from(constraint.clashes(), vertex));
      }
    }
    // Clearing a request could move the node, so the edit writes down what happens now.
    String actual = retarget(asked, devices.name(device));
    vertex.setDevice(actual).ifPresent(draft::edits);
    draft.advisesOnce(() -> Vertex.adviceToAsk(findings.quote(vertex), actual));
  }

  private Step ownRequest(Vertex vertex) {
    return findings.step(vertex, "asks for " + vertex.request.text() + ".");
  }

  private String outcome(Vertex vertex, String agent, int device) {
    return findings.quote(vertex)
        + " asks for "
        + vertex.request.text()
        + ", but "
        + agent
        + " puts it on "
        + devices.text(device);
  }

  /** Returns the device that soft placement would take, or else the closest in any job or task. */
  private int nearest(Constraint constraint) {
    DeviceName request = constraint.request();
    DeviceName job = new DeviceName(request.job(), null, null, null, null);
    DeviceName local = DeviceName.ANY.withType(request.type());
    List<DeviceName> tries =
        List.of(
            assignment.relaxedRequest(constraint),
            request.addressSpace(),
            job.overlay(local).withId(request.id()),
            job.overlay(local),
            job,
            local.withId(request.id()),
            local,
            DeviceName.ANY);
    return tries.stream()
        .mapToInt(name -> devices.first(name, assignment.types(constraint)))
        .filter(device -> device != Devices.NONE)
        .findFirst()
        .orElseThrow();
  }

  /** Returns a request for {@code target} that sets the same fields as {@code asked}. */
  private String retarget(DeviceName asked, DeviceName target) {
    return retargeted.computeIfAbsent(
        List.of(asked, target),
        unused ->
            new DeviceName(
                    asked.job() == null ? null : target.job(),
                    asked.replica() == null ? null : target.replica(),
                    asked.task() == null ? null : target.task(),
                    asked.type() == null && asked.id() == null ? null : target.type(),
                    asked.id() == null ? null : target.id())
                .toString());
  }

  private final Map<List<DeviceName>, String> retargeted = new HashMap<>();

  /** Returns why no device meets a constraint as it stands. */
  private Obstacle obstacle(Constraint constraint) {
    List<Witness> witnesses = new ArrayList<>(constraint.demands());
    for (Witness witness : witnesses) {
      if (!devices.exists(witness.name())) {
        return new Obstacle(Code.NO_SUCH_DEVICE, witness.name(), List.of(witness));
      }
    }
    if (!devices.exists(constraint.request())) {
      return new Obstacle(Code.NO_SUCH_DEVICE, List.of(constraint.request()), witnesses);
    }
    List<Witness> limits = constraint.limits();
    witnesses.addAll(limits);
    List<Object> cause = new ArrayList<>(List.of(constraint.request()));
    limits.forEach(
        limit ->
            cause.add(
                limit.role() == Witness.Role.KERNEL ? limit.origin().kind.type() : limit.role()));
    return new Obstacle(Code.NO_KERNEL_ON_DEVICE, cause, witnesses);
  }

  private final class Obstacle {
    final Code code;
    final Object cause;
    final List<Witness> witnesses;

    Obstacle(Code code, Object cause, List<Witness> witnesses) {
      this.code = code;
      this.cause = cause;
      this.witnesses = witnesses;
    }

    String clause(Constraint constraint) {
      if (code == Code.NO_SUCH_DEVICE) {
        return "the cluster has no such device";
      }
      List<Witness> limits = constraint.limits();
      String subject = limits.size() == 1 ? causes.quote(limits.get(0)) : "its group";
      return subject + " runs only on " + causes.either(assignment.types(constraint));
    }

    Optional<Step> conclusion(Vertex vertex) {
      if (code != Code.NO_SUCH_DEVICE) {
        return Optional.empty();
      }
      return Optional.of(
          new Step(
              findings.name(vertex),
              "The cluster has " + Diagnostics.abridged(devices.texts()) + "."));
    }
  }
}
