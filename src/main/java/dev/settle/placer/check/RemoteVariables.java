package dev.settle.placer.check;

import static dev.settle.placer.check.Messages.quote;
import static dev.settle.placer.check.Messages.step;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.Edit;
import dev.settle.placer.Placement;
import dev.settle.placer.check.Variables.Home;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the variables that a compiled call takes from another device. The Placer does not tie a
 * call to its resources, so TensorFlow fails only when the call runs, even if the body ignores
 * them.
 */
record RemoteVariables(CompiledCall call, Variables variables, Placement placement) {
  private static final int VARIABLES_EXPLAINED = 3;

  /** A variable, and the input of the call that it arrives at. */
  private record Passed(Home home, int input) {}

  /** Returns a finding for each other device that the call's variables are on. */
  List<Diagnostic> findings() {
    Map<DeviceName, List<Passed>> byDevice = new LinkedHashMap<>();
    for (int input = 0; input < call.node().inputCount(); input++) {
      for (Home home : variables.behind(call.frame(), call.node().op().operand(input))) {
        byDevice
            .computeIfAbsent(home.device(), unused -> new ArrayList<>())
            .add(new Passed(home, input));
      }
    }
    List<Diagnostic> findings = new ArrayList<>();
    byDevice.forEach(
        (device, passed) -> {
          if (!device.equals(call.device())) {
            Fix fix = fixFor(device, passed, byDevice.size() == 1);
            findings.add(finding(device, passed, fix));
          }
        });
    if (findings.isEmpty() && !byDevice.isEmpty() && isLostOnLoading()) {
      findings.add(warningOnLoading(byDevice.values().iterator().next()));
    }
    return findings;
  }

  private boolean isLostOnLoading() {
    return !placement.model().savedObjects().isEmpty()
        && !call.frame().body().isOnDefaultDevice(call.node())
        && !call.node().device().isEmpty();
  }

  private Diagnostic warningOnLoading(List<Passed> passed) {
    String message =
        "%s is compiled for %s and uses %s. That runs in a Session, but tf.saved_model.load makes variables on the default device."
            .formatted(quote(call.placed()), call.device(), names(passed));
    return new Diagnostic(
        Severity.WARNING,
        Code.XLA_REMOTE_VARIABLE,
        message,
        List.of(call.placed().name()),
        List.of(call.explain(), passed.get(0).home.explain()),
        Fix.advice("Load the model within tf.device('%s').".formatted(call.device())),
        call.placed().purpose());
  }

  private Fix fixFor(DeviceName device, List<Passed> remote, boolean isOnlyDevice) {
    boolean lacksKernel = missingKernel(remote).isPresent();
    return lacksKernel || (isOnlyDevice && !mustStay()) ? moveCall(device) : moveVariables(remote);
  }

  /** Returns why one of the variables cannot be on the call's device, if that is so. */
  private Optional<Step> missingKernel(List<Passed> remote) {
    return remote.stream()
        .map(passed -> passed.home.maker())
        .flatMap(
            maker ->
                maker.whyNotOn(call.device()).map(text -> new Step(maker.name(), text)).stream())
        .findFirst();
  }

  /** {@code tf.saved_model.load} makes each variable anew on the default device. */
  private boolean mustStay() {
    return !placement.model().savedObjects().isEmpty()
        && call.frame().body().isOnDefaultDevice(call.node());
  }

  private Diagnostic finding(DeviceName device, List<Passed> remote, Fix fix) {
    List<Step> cause = new ArrayList<>(List.of(call.explain()));
    remote.stream().limit(VARIABLES_EXPLAINED).forEach(passed -> cause.addAll(explain(passed)));
    missingKernel(remote).ifPresent(cause::add);
    Set<String> nodes = new LinkedHashSet<>();
    cause.forEach(step -> nodes.add(step.node()));
    remote.forEach(passed -> nodes.add(passed.home.maker().name()));
    String message =
        "%s is compiled for %s, but uses %s on %s. TensorFlow fails when the call runs."
            .formatted(quote(call.placed()), call.device(), names(remote), device);
    return new Diagnostic(
        Severity.ERROR,
        Code.XLA_REMOTE_VARIABLE,
        message,
        List.copyOf(nodes),
        cause,
        fix,
        call.placed().purpose());
  }

  private List<Step> explain(Passed passed) {
    Optional<Handle> handle = Handle.into(call.callee(), call.node(), passed.input);
    String argument =
        handle.map(one -> ", the argument " + quote(one.value().toString())).orElse("");
    String takes =
        "takes %s as input %d%s.".formatted(quote(passed.home.maker()), passed.input, argument);
    List<Step> steps = new ArrayList<>(List.of(passed.home.explain(), step(call.placed(), takes)));
    handle
        .flatMap(Handle::firstUser)
        .ifPresent(
            user -> steps.add(step(user, "(%s) uses it there.".formatted(user.node().type()))));
    return steps;
  }

  private Fix moveCall(DeviceName device) {
    String request = Messages.requestFor(device, placement.cluster());
    return new Fix(
        "Set the device of %s to %s, or do not compile it."
            .formatted(quote(call.placed()), request),
        List.of(Edit.setDevice(call.node(), request)));
  }

  private Fix moveVariables(List<Passed> remote) {
    String request = Messages.requestFor(call.device(), placement.cluster());
    return new Fix(
        "Move %s to %s; an initializer follows its variable.".formatted(names(remote), request)
            + " Or remove _XlaMustCompile from the call and its function.",
        remote.stream()
            .map(passed -> Edit.setDevice(passed.home.maker().node(), request))
            .distinct()
            .toList());
  }

  private static String names(List<Passed> remote) {
    return Diagnostics.abridged(
        remote.stream().map(passed -> quote(passed.home.maker())).distinct().toList());
  }
}
