package dev.settle.placer.diagnostics;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.groups.Assignment;
import dev.settle.placer.groups.Constraint;
import dev.settle.placer.groups.Groups;
import dev.settle.placer.groups.PlacedGraph;
import dev.settle.placer.groups.Witness;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import java.util.*;

/** Reports the requests that an {@link Assignment} could not meet, or silently did not. */
public final class RequestReport {
  private final WorkGraph graph;
  private final Groups groups;
  private final Assignment assignment;
  private final Devices devices;
  private final Findings findings;
  private final Causes causes;

  public RequestReport(PlacedGraph placed, Findings findings) {
    this.graph = placed.graph();
    this.groups = placed.groups();
    this.assignment = placed.assignment();
    this.devices = placed.devices();
    this.findings = findings;
    this.causes = new Causes(devices, groups, findings.naming());
  }

  public void write() {
    for (Vertex vertex : assignment.failures()) {
      // A vertex without any kernel is already reported for that.
      if (!groups.constraint(vertex).types().isEmpty()) {
        reportFailure(vertex);
      }
    }
    for (int id = 0; id < graph.size(); id++) {
      checkRequest(graph.vertex(id));
    }
  }

  private void reportFailure(Vertex first) {
    Constraint constraint = groups.constraint(first);
    Infeasibility infeasibility = Infeasibility.of(constraint, devices);
    DiagnosticBuilder finding =
        findings.refusal(infeasibility.code(), infeasibility.cause(), first);
    groups.members(first).forEach(member -> finding.involves(findings.name(member)));
    String advice = moveGroup(finding, first);
    if (finding.isBlank()) {
      Optional<Witness> requester = infeasibility.witnesses().stream().findFirst();
      String subject = requester.map(causes::quote).orElse(findings.quote(first));
      String reason = infeasibility.clause(causes, subject);
      finding.says(
          "%s cannot be placed on %s: %s.".formatted(subject, infeasibility.request(), reason));
      finding.because(infeasibility.steps(causes, requester.map(Witness::member).orElse(first)));
      finding.advises(advice);
    }
  }

  /** Adds the edits that send a group to the nearest device that will do, and describes them. */
  private String moveGroup(DiagnosticBuilder finding, Vertex first) {
    Constraint constraint = groups.constraint(first);
    DeviceName target = devices.name(nearest(constraint));
    List<Witness> movers = new ArrayList<>(constraint.demands());
    movers.removeIf(demand -> target.refines(demand.name()));
    if (movers.isEmpty() || !movers.stream().allMatch(Witness::isEditable)) {
      return "Put the resources that it is given on a " + causes.either(constraint.types()) + ".";
    }
    for (Vertex member : groups.members(first)) {
      DeviceName asked = member.request.name();
      if (asked.isCompatibleWith(constraint.request()) && !target.refines(asked)) {
        member.requester.setDevice(retarget(asked, target)).ifPresent(finding::edits);
      }
    }
    // These include the nodes inside deep calls, which are no members.
    for (Witness mover : movers) {
      mover.origin().requester.setDevice(retarget(mover.name(), target)).ifPresent(finding::edits);
    }
    return DiagnosticBuilder.adviceToAsk(
        causes.quote(movers.get(0)), retarget(movers.get(0).name(), target));
  }

  private void checkRequest(Vertex vertex) {
    int device = assignment.device(vertex);
    DeviceName asked = vertex.request.name();
    if (device == Devices.NONE || !vertex.hasOwnRequest() || devices.name(device).refines(asked)) {
      return;
    }
    Constraint constraint = groups.constraint(vertex);
    if (constraint.request().refines(asked)) {
      reportRelaxed(vertex, Infeasibility.of(constraint, devices));
    } else if (constraint.request().isCompatibleWith(asked) && !constraint.clashes().isEmpty()) {
      reportCancelled(vertex, constraint);
    } else {
      reportOverridden(vertex, constraint);
    }
  }

  private void reportRelaxed(Vertex vertex, Infeasibility infeasibility) {
    DiagnosticBuilder finding =
        findings.warning(Code.REQUEST_DROPPED, infeasibility.cause(), vertex);
    if (finding.isBlank()) {
      String reason = infeasibility.clause(causes, findings.quote(vertex));
      finding.says(outcome(vertex, "soft placement") + ": " + reason + ".");
      finding.because(infeasibility.steps(causes, vertex));
    }
    askForActualDevice(finding, vertex);
  }

  private void reportCancelled(Vertex vertex, Constraint constraint) {
    Object cause = List.of(constraint.request(), assignment.device(vertex));
    DiagnosticBuilder finding = findings.warning(Code.REQUEST_DROPPED, cause, vertex);
    if (finding.isBlank()) {
      finding.says(outcome(vertex, "soft placement") + ": tied nodes ask for different devices.");
      finding.because(ownRequest(vertex)).because(causes.from(constraint.clashes(), vertex));
    }
    askForActualDevice(finding, vertex);
  }

  private void reportOverridden(Vertex vertex, Constraint constraint) {
    DeviceName asked = vertex.request.name();
    Object cause = List.of(asked, constraint.request());
    DiagnosticBuilder finding = findings.warning(Code.REQUEST_OVERRIDDEN, cause, vertex);
    if (finding.isBlank()) {
      List<Witness> winners = constraint.opposing(asked).map(List::of).orElse(constraint.demands());
      boolean isCaller = winners.stream().anyMatch(one -> one.role() == Witness.Role.CALLER);
      finding.says(outcome(vertex, isCaller ? "its call" : "a tie") + ".");
      finding.because(ownRequest(vertex)).because(causes.from(winners, vertex));
      finding.advises(DiagnosticBuilder.adviceToAsk(findings.quote(vertex), ""));
    }
    vertex.setDevice("").ifPresent(finding::edits);
  }

  /** Clearing a dropped request could move the node, so the edit writes down where it is. */
  private void askForActualDevice(DiagnosticBuilder finding, Vertex vertex) {
    String actual = retarget(vertex.request.name(), devices.name(assignment.device(vertex)));
    vertex.setDevice(actual).ifPresent(finding::edits);
    finding.advisesOnce(() -> DiagnosticBuilder.adviceToAsk(findings.quote(vertex), actual));
  }

  private Step ownRequest(Vertex vertex) {
    return findings.step(vertex, "asks for " + vertex.request.text() + ".");
  }

  private String outcome(Vertex vertex, String agent) {
    String device = devices.text(assignment.device(vertex));
    return "%s asks for %s, but %s puts it on %s"
        .formatted(findings.quote(vertex), vertex.request.text(), agent, device);
  }

  /** Returns the device that soft placement would take, or else the closest in any job or task. */
  private int nearest(Constraint constraint) {
    DeviceName request = constraint.request();
    DeviceName job = new DeviceName(request.job(), null, null, null, null);
    DeviceName type = DeviceName.ANY.withType(request.type());
    List<DeviceName> tries =
        List.of(
            assignment.relaxedRequest(constraint),
            request.addressSpace(),
            job.overlay(type).withId(request.id()),
            job.overlay(type),
            job,
            type.withId(request.id()),
            type,
            DeviceName.ANY);
    return tries.stream()
        .mapToInt(name -> devices.first(name, assignment.types(constraint)))
        .filter(device -> device != Devices.NONE)
        .findFirst()
        .orElseThrow();
  }

  /** Returns a request for {@code target} that sets the same fields as {@code asked}. */
  private static String retarget(DeviceName asked, DeviceName target) {
    return new DeviceName(
            asked.job() == null ? null : target.job(),
            asked.replica() == null ? null : target.replica(),
            asked.task() == null ? null : target.task(),
            asked.type() == null && asked.id() == null ? null : target.type(),
            asked.id() == null ? null : target.id())
        .toString();
  }
}
