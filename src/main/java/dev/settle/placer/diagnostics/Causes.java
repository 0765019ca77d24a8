package dev.settle.placer.diagnostics;

import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.groups.Groups;
import dev.settle.placer.groups.Tie;
import dev.settle.placer.groups.Witness;
import dev.settle.placer.kernels.DeviceTypes;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tensorflow.proto.DataType;

/** Puts the witnesses and ties of one work graph's groups into words. */
record Causes(Devices devices, Groups groups, Naming naming) {
  /** Returns what a witness demands, and the ties that lead from it to {@code vertex}. */
  List<Step> from(Witness witness, Vertex vertex) {
    List<Step> steps = new ArrayList<>(List.of(fact(witness)));
    if (!witness.path().isEmpty()) {
      steps.add(
          naming.step(witness.member(), "passes that on, since its function returns a resource."));
    }
    steps.addAll(ties(witness.member(), vertex));
    return steps;
  }

  /** Returns the chains from several witnesses to a vertex, with no step repeated. */
  List<Step> from(List<Witness> witnesses, Vertex vertex) {
    return witnesses.stream()
        .flatMap(witness -> from(witness, vertex).stream())
        .distinct()
        .toList();
  }

  /** Returns the ties that lead from one member of a group to another. */
  List<Step> ties(Vertex from, Vertex to) {
    Optional<List<Tie>> chain = groups.chain(from, to);
    if (chain.isEmpty()) {
      return List.of(
          naming.step(to, "is tied to " + naming.quote(from) + " through many other nodes."));
    }
    return chain.get().stream().flatMap(tie -> describe(tie).stream()).distinct().toList();
  }

  /** Describes a tie, unless it only joins vertices that stand for one node. */
  Optional<Step> describe(Tie tie) {
    Vertex first = tie.first();
    Vertex second = tie.second();
    if (tie instanceof Tie.ThroughCall through) {
      return Optional.of(
          naming.step(through.call(), "calls a function that keeps these tensors on one device."));
    }
    if (first.shownName().equals(second.shownName())) {
      return Optional.empty();
    }
    if (tie instanceof Tie.ResourceEdge edge) {
      String carried = noun(second.kind.input(edge.port()));
      return Optional.of(
          naming.step(
              second,
              "takes " + carried + " from " + naming.quote(first) + ", so they share a device."));
    }
    Vertex.Label label = ((Tie.SharedLabel) tie).label();
    String how =
        label.writer() == null
            ? "when TensorFlow inlines it"
            : "by loc:@" + label.written() + " in its _class";
    return Optional.of(naming.step(first, "is tied to " + naming.quote(second) + " " + how + "."));
  }

  private static String noun(DataType type) {
    if (type == DataType.DT_VARIANT) {
      return "a dataset";
    }
    return DataTypes.isReference(type) ? "a variable reference" : "a resource";
  }

  /** Returns the quoted name of the node that a witness stands for. */
  String quote(Witness witness) {
    return naming.within(witness.path()).quote(subject(witness));
  }

  String name(Witness witness) {
    return naming.within(witness.path()).name(subject(witness));
  }

  private static Vertex subject(Witness witness) {
    return witness.limitsTypes() ? witness.origin() : witness.origin().requester;
  }

  Step fact(Witness witness) {
    Vertex vertex = witness.origin();
    String device = vertex.request.text();
    String predicate =
        switch (witness.role()) {
          case BOUNDARY -> "crosses the function's boundary on " + witness.name() + ".";
          case CALLER ->
              "is in a function that runs wholly where it is called, on " + witness.name() + ".";
          case RESOURCE -> "asks for " + device + ", and creates a resource there.";
          case REQUEST, CLASH -> "asks for " + device + ".";
          case KERNEL ->
              "is "
                  + vertex.kind.describe()
                  + ", which has a kernel only for "
                  + either(devices.typesFor(vertex.kind, vertex.request.name()))
                  + ".";
          case HOST_ONLY -> "handles a dataset or another value that cannot leave the CPU.";
        };
    return new Step(name(witness), quote(witness) + " " + predicate);
  }

  String either(DeviceTypes types) {
    return String.join(" or ", devices.names(types));
  }
}
