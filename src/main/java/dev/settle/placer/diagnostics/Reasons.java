package dev.settle.placer.diagnostics;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.groups.Assignment;
import dev.settle.placer.groups.Constraint;
import dev.settle.placer.groups.PlacedGraph;
import dev.settle.placer.groups.Witness;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.Request;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.registry.OpRegistry.Category;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Explains why a vertex is on its device. */
public final class Reasons {
  private final PlacedGraph placed;
  private final Devices devices;
  private final Assignment assignment;
  private final Naming naming;
  private final Causes causes;
  private final Set<Step> steps = new LinkedHashSet<>();

  public Reasons(PlacedGraph placed, Naming naming) {
    this.placed = placed;
    this.devices = placed.devices();
    this.assignment = placed.assignment();
    this.naming = naming;
    this.causes = new Causes(devices, placed.groups(), naming);
  }

  public List<Step> of(Vertex vertex) {
    Constraint constraint = placed.groups().constraint(vertex);
    if (constraint.types().isEmpty()) {
      boolean isUnknown = vertex.kind.origin() == NodeKind.Origin.UNKNOWN;
      String lack =
          isUnknown ? "is unknown" : "has no kernel for " + causes.either(devices.allTypes());
      return List.of(
          naming.step(
              vertex, "has no device: its op, " + vertex.kind.describe() + ", " + lack + "."));
    }
    tellRequests(vertex, constraint);
    steps.addAll(causes.from(constraint.limits(), vertex));
    int device = assignment.device(vertex);
    if (device == Devices.NONE) {
      steps.add(naming.step(vertex, "has no device: " + infeasibility(constraint) + "."));
    } else {
      tellChoice(vertex, constraint);
      steps.add(naming.step(vertex, "is on " + devices.text(device) + "."));
    }
    return List.copyOf(steps);
  }

  /** Returns which missing kernel keeps a vertex's group off a type of device, as a sentence. */
  public String missingKernel(Vertex vertex, String type) {
    List<Witness> limits = placed.groups().constraint(vertex).limits();
    Optional<Witness> limit =
        limits.stream()
            .filter(one -> one.origin().equals(vertex))
            .findFirst()
            .or(() -> limits.stream().findFirst());
    Vertex culprit = limit.map(Witness::origin).orElse(vertex);
    String tie =
        culprit.equals(vertex)
            ? ""
            : " must share a device with " + causes.quote(limit.orElseThrow()) + ", which";
    boolean isHostOnly = limit.filter(one -> one.role() == Witness.Role.HOST_ONLY).isPresent();
    String what = isHostOnly ? "handles strings or a dataset" : "is " + culprit.kind.describe();
    return "%s%s %s, for which there is no %s kernel."
        .formatted(naming.quote(vertex), tie, what, type);
  }

  private void tellRequests(Vertex vertex, Constraint constraint) {
    Request own = vertex.request;
    if (own.isMalformed()) {
      steps.add(naming.step(vertex, "asks for '" + own.text() + "', which is not a device name."));
    } else if (own.isEmpty()) {
      steps.add(naming.step(vertex, "asks for no device."));
    } else if (!vertex.hasOwnRequest()) {
      String caller = naming.quote(vertex.requester);
      steps.add(
          naming.step(vertex, "takes its request from " + caller + ", into which it is inlined."));
    } else if (constraint.demands().stream()
        .noneMatch(witness -> witness.origin().equals(vertex) && witness.isEditable())) {
      steps.add(naming.step(vertex, "asks for " + own.text() + "."));
    }
    steps.addAll(causes.from(constraint.demands(), vertex));
    List<Witness> clashes = constraint.clashes();
    if (!clashes.isEmpty()) {
      steps.addAll(causes.from(clashes, vertex));
      add(vertex, "Soft placement drops what those requests disagree on.");
    } else if (!constraint.request().refines(own.name())) {
      add(vertex, "That overrides the request of " + naming.quote(vertex) + ".");
    }
  }

  private void tellChoice(Vertex vertex, Constraint constraint) {
    DeviceName request = assignment.effectiveRequest(constraint);
    if (!request.equals(constraint.request())) {
      String rest = request.equals(DeviceName.ANY) ? "any device" : request.toString();
      String source = placed.invocation().body().isMain() ? "" : ", which is on for this call,";
      add(
          vertex,
          DiagnosticBuilder.sentence(
              infeasibility(constraint) + ", so soft placement" + source + " allows " + rest));
    }
    List<Integer> candidates = devices.all(request, assignment.types(constraint));
    if (candidates.size() == 1) {
      add(vertex, "No other device of the cluster will do.");
      return;
    }
    WorkGraph graph = placed.graph();
    Vertex decider = assignment.decider(vertex);
    steps.addAll(causes.ties(decider, vertex));
    String among = "Of the " + candidates.size() + " devices that will do, ";
    switch (assignment.rule(vertex)) {
      case INPUT -> {
        Vertex input = graph.vertex(graph.source(graph.firstIn(decider.id)));
        String kind =
            decider.kind.has(Category.METADATA) ? "reads only a shape" : "only hands a tensor on";
        steps.add(naming.step(decider, kind + ", so it stays with " + naming.quote(input) + "."));
      }
      case CONSUMERS -> {
        String one = naming.quote(graph.vertex(graph.target(graph.firstOut(decider.id))));
        steps.add(
            naming.step(
                decider,
                "has no input, so it goes where all its consumers are, such as " + one + "."));
      }
      case CALLER -> add(vertex, among + "a function's nodes prefer that of its call.");
      case FIRST, FAILED ->
          add(vertex, among + "TensorFlow takes " + preference(candidates, constraint) + ".");
    }
  }

  /** Names the criterion that sets the first candidate apart from the rest. */
  private String preference(List<Integer> candidates, Constraint constraint) {
    int first = candidates.get(0);
    int last = candidates.get(candidates.size() - 1);
    int type = devices.typeOf(first);
    List<String> criteria = new ArrayList<>();
    if (type != devices.typeOf(last)) {
      boolean byKernel =
          constraint.types().priority(type) > constraint.types().priority(devices.typeOf(last));
      String reason =
          byKernel
              ? ", whose kernel has the higher priority"
              : " before a " + devices.types().get(devices.typeOf(last));
      criteria.add("a " + devices.types().get(type) + reason);
    }
    int second = candidates.get(1);
    if (type == devices.typeOf(second)) {
      boolean byClient = devices.isLocal(first) && !devices.isLocal(second);
      criteria.add(byClient ? "the one in the client's task" : "the first by name");
    }
    return String.join(", and then ", criteria);
  }

  private String infeasibility(Constraint constraint) {
    DeviceName request = constraint.request();
    if (!devices.exists(request)) {
      return "the cluster has no " + request;
    }
    return "no device that matches "
        + request
        + " is a "
        + causes.either(assignment.types(constraint));
  }

  private void add(Vertex vertex, String sentence) {
    steps.add(new Step(naming.name(vertex), sentence));
  }
}
