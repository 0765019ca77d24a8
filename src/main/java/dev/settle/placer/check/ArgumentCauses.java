package dev.settle.placer.check;

import static dev.settle.placer.check.Messages.quote;

import dev.settle.graph.Value;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.Edit;
import dev.settle.placer.NodeNames;
import dev.settle.placer.PlacedNode;
import dev.settle.placer.check.Variables.Home;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Completes the errors that the Placer pins on a function's argument. It sees one body at a time,
 * while the cause, and the node to edit, is the variable that some caller passes in.
 */
final class ArgumentCauses {
  private record Argument(CallFrame frame, Value value) {}

  private final List<CallFrame> frames;
  private final Variables variables;
  private final Cluster cluster;
  private final Map<String, Argument> arguments = new HashMap<>();
  private final Map<String, CallFrame> byPath = new HashMap<>();

  ArgumentCauses(List<CallFrame> frames, Variables variables, Cluster cluster) {
    this.frames = frames;
    this.variables = variables;
    this.cluster = cluster;
  }

  /** Returns the finding with the variables in its chain and its fix, or as it is. */
  Diagnostic complete(Diagnostic finding) {
    if (!finding.isError() || !finding.fix().edits().isEmpty()) {
      return finding;
    }
    Map<String, Home> homes = new LinkedHashMap<>();
    List<Step> cause = new ArrayList<>();
    for (Step step : finding.cause()) {
      Optional<Home> home = homes.containsKey(step.node()) ? Optional.empty() : homeOf(step.node());
      if (home.isPresent()) {
        homes.put(step.node(), home.get());
        cause.add(home.get().explain());
        cause.add(
            Messages.step(
                step.node(), "is the argument that gets " + quote(home.get().maker()) + "."));
      } else {
        cause.add(step);
      }
    }
    if (homes.isEmpty()) {
      return finding;
    }
    Set<String> nodes = new LinkedHashSet<>(finding.nodes());
    cause.forEach(step -> nodes.add(step.node()));
    Fix fix = move(List.copyOf(homes.values()), finding).orElse(finding.fix());
    return new Diagnostic(
        finding.severity(),
        finding.code(),
        finding.message(),
        List.copyOf(nodes),
        cause,
        fix,
        finding.purpose());
  }

  private Optional<Home> homeOf(String name) {
    if (byPath.isEmpty()) {
      frames.forEach(this::index);
    }
    return Optional.ofNullable(arguments.get(name))
        .map(argument -> variables.behind(argument.frame, argument.value))
        .filter(homes -> homes.stream().map(Home::device).distinct().count() == 1)
        .map(homes -> homes.get(0));
  }

  private void index(CallFrame frame) {
    byPath.put(frame.body().path(), frame);
    for (Value value : frame.body().body().function().arguments()) {
      arguments.put(frame.body().path() + value, new Argument(frame, value));
    }
  }

  private Optional<Fix> move(List<Home> homes, Diagnostic finding) {
    Optional<DeviceName> target = meetingPlace(homes, finding);
    List<PlacedNode> movers =
        homes.stream()
            .filter(home -> !target.equals(Optional.of(home.device())))
            .map(Home::maker)
            .toList();
    if (target.isEmpty() || movers.isEmpty()) {
      return Optional.empty();
    }
    String request = Messages.requestFor(target.get(), cluster);
    String names = Diagnostics.abridged(movers.stream().map(Messages::quote).toList());
    return Optional.of(
        new Fix(
            "Set the device of %s to %s.".formatted(names, request),
            movers.stream()
                .map(mover -> Edit.setDevice(mover.node(), request))
                .distinct()
                .toList()));
  }

  /** Returns a device with kernels for all: a variable's own, or else one in its task, or any. */
  private Optional<DeviceName> meetingPlace(List<Home> homes, Diagnostic finding) {
    Set<DeviceName> able = new LinkedHashSet<>();
    cluster.devices().forEach(device -> able.add(device.name()));
    for (Step step : finding.cause()) {
      nodeAt(step.node()).ifPresent(node -> able.retainAll(supportedBy(node)));
    }
    DeviceName task = homes.get(0).device().addressSpace();
    return Stream.of(
            homes.stream().map(Home::device).filter(able::contains),
            able.stream().filter(device -> device.refines(task)),
            able.stream())
        .flatMap(devices -> devices)
        .findFirst();
  }

  private Set<DeviceName> supportedBy(PlacedNode placed) {
    Set<DeviceName> devices = new LinkedHashSet<>();
    placed
        .body()
        .supportedDevices(placed.node())
        .forEach(index -> devices.add(cluster.device(index).name()));
    return devices;
  }

  private Optional<PlacedNode> nodeAt(String name) {
    return NodeNames.search(
        name,
        (path, rest) ->
            Optional.ofNullable(byPath.get(path))
                .flatMap(frame -> frame.body().body().node(rest).map(frame::at)));
  }
}
