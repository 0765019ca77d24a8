package dev.settle.placer.check;

import static dev.settle.placer.check.Messages.qualified;
import static dev.settle.placer.check.Messages.quote;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.Edit;
import dev.settle.placer.Placement;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SavedObject;
import dev.settle.tensorflow.usage.Purpose;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Checks what a Session never places: the functions that the main graph does not lead to, and a
 * SavedModel's object graph. Python reaches both, with soft placement on, so these are warnings.
 */
final class Unplaced {
  private record Label(Body body, String name) {}

  private final Placement placement;
  private final Map<String, Boolean> met = new HashMap<>();

  private Unplaced(Placement placement) {
    this.placement = placement;
  }

  static List<Diagnostic> find(Placement placement) {
    Unplaced check = new Unplaced(placement);
    List<Diagnostic> findings = new ArrayList<>();
    check
        .unmetInFunctions()
        .forEach(
            (request, nodes) ->
                findings.add(inFunctions(request, nodes).withPurpose(Purpose.SPARE)));
    check
        .unmetInObjectGraph()
        .forEach((request, edits) -> findings.add(inObjectGraph(request, edits)));
    check
        .unreportedLabels()
        .forEach(
            (label, nodes) ->
                findings.add(
                    dangling(label.name, nodes)
                        .withPurpose(placement.usage().purpose(label.body))));
    return findings;
  }

  private boolean isUnmet(String request) {
    return !request.isEmpty()
        && !met.computeIfAbsent(
            request, text -> DeviceName.parse(text).filter(placement.cluster()::has).isPresent());
  }

  private Map<String, List<Node>> unmetInFunctions() {
    Set<Body> placed = new HashSet<>();
    placement.distinctBodies().forEach(body -> placed.add(body.body()));
    Map<String, List<Node>> requesters = new LinkedHashMap<>();
    for (Body function : placement.model().functions()) {
      for (Node node : placed.contains(function) ? List.<Node>of() : function.nodes()) {
        if (isUnmet(node.device())) {
          requesters.computeIfAbsent(node.device(), unused -> new ArrayList<>()).add(node);
        }
      }
    }
    return requesters;
  }

  private Map<String, List<Edit>> unmetInObjectGraph() {
    Map<String, List<Edit>> requesters = new LinkedHashMap<>();
    List<SavedObject> objects = placement.model().savedObjects();
    for (int index = 0; index < objects.size(); index++) {
      SavedObject object = objects.get(index);
      if (isUnmet(object.device())) {
        requesters
            .computeIfAbsent(object.device(), unused -> new ArrayList<>())
            .add(new Edit.SetObjectDevice(index, object.name(), ""));
      }
    }
    return requesters;
  }

  /** The Placer tells of the labels that it meets, and it meets none in a compiled function. */
  private Map<Label, List<Node>> unreportedLabels() {
    Set<Edit> reported = new HashSet<>();
    for (Diagnostic finding : placement.diagnostics()) {
      if (finding.code() == Code.DANGLING_COLOCATION) {
        reported.addAll(finding.fix().edits());
      }
    }
    Map<Label, List<Node>> writers = new LinkedHashMap<>();
    for (Body function : placement.model().functions()) {
      for (Node node : function.nodes()) {
        for (String label : node.danglingColocations()) {
          if (!reported.contains(Edit.dropColocation(node, label))) {
            writers
                .computeIfAbsent(new Label(function, label), unused -> new ArrayList<>())
                .add(node);
          }
        }
      }
    }
    return writers;
  }

  private static Diagnostic inFunctions(String request, List<Node> requesters) {
    List<String> names = requesters.stream().map(Messages::qualified).toList();
    return warning(
        Code.REQUEST_DROPPED,
        "%s asks for %s, but the cluster has no such device."
            .formatted(quote(names.get(0)), request),
        names,
        "is in a function that the main graph never calls, so only a call from Python meets this.",
        new Fix(
            "Clear the device of %s."
                .formatted(Diagnostics.abridged(names.stream().map(Messages::quote).toList())),
            requesters.stream().map(node -> Edit.setDevice(node, "")).toList()));
  }

  private static Diagnostic inObjectGraph(String request, List<Edit> edits) {
    List<String> names = edits.stream().map(Edit::node).toList();
    return warning(
        Code.REQUEST_DROPPED,
        "The object graph asks for %s for %s, but the cluster has no such device."
            .formatted(request, quote(names.get(0))),
        names,
        "is made anew by tf.saved_model.load, which needs soft placement if it heeds saved devices.",
        new Fix("Clear its device in the object graph.", edits));
  }

  private static Diagnostic dangling(String label, List<Node> writers) {
    String first = quote(qualified(writers.get(0)));
    return warning(
        Code.DANGLING_COLOCATION,
        "%s has loc:@%s in its _class, which names no node. TensorFlow accepts that in a function."
            .formatted(first, label),
        writers.stream().map(Messages::qualified).toList(),
        "is tied by it only to other nodes with the same entry.",
        new Fix(
            "Remove loc:@%s from the _class of %s.".formatted(label, first),
            writers.stream().<Edit>map(node -> Edit.dropColocation(node, label)).toList()));
  }

  private static Diagnostic warning(
      Code code, String message, List<String> nodes, String reason, Fix fix) {
    List<Step> cause = List.of(Messages.step(nodes.get(0), reason));
    return new Diagnostic(Severity.WARNING, code, message, nodes, cause, fix);
  }
}
