package dev.settle.passes;

import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.verify.Verifier;
import dev.settle.graph.verify.Violation;
import dev.settle.passes.Pass.State;
import dev.settle.passes.Pipeline.Outcome;
import dev.settle.passes.Pipeline.Stage;
import dev.settle.passes.Remark.Severity;
import dev.settle.placer.Cluster;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One run of a pipeline on one graph. */
final class PipelineRun {
  private record Built(Object value, long version) {}

  private final OpGraph graph;
  private final Optional<Cluster> devices;
  private final Map<Class<?>, Built> shared = new HashMap<>();
  private final List<Remark> remarks = new ArrayList<>();
  private int ran;
  private int fallbacks;
  private long visits;

  PipelineRun(OpGraph graph, Optional<Cluster> devices) {
    this.graph = graph;
    this.devices = devices;
  }

  Outcome run(List<Stage> stages) {
    IdentityHashMap<Pass, State> states = new IdentityHashMap<>();
    for (Stage stage : stages) {
      states.computeIfAbsent(stage.pass(), pass -> pass.state(devices, graph));
    }
    try {
      declareDevices();
      for (Stage stage : stages) {
        switch (states.getOrDefault(stage.pass(), State.DISABLED)) {
          case ENABLED -> apply(stage);
          case FALLBACK -> attempt(stage);
          case DISABLED -> report(Severity.NOTE, stage, "is disabled for this graph", List.of());
        }
      }
    } catch (PassException refusal) {
      report(refusal.error());
    }
    return new Outcome(remarks, ran, fallbacks, visits);
  }

  /** Writes the devices into the module if they are known, and otherwise checks those it lists. */
  private void declareDevices() {
    devices.ifPresentOrElse(
        cluster -> RuntimeDevices.of(cluster).write(graph.module()),
        () -> RuntimeDevices.read(graph.module()));
  }

  private void apply(Stage stage) {
    List<Op> targets = stage.targets(graph);
    if (targets.isEmpty() && stage.nesting().contains(OpGraph.MODULE)) {
      report(Severity.WARNING, stage, "did not run: it is nested for an inner module", List.of());
      return;
    }
    long before = graph.version();
    stage.pass().run(new PassContext(this, targets, stage.options()));
    if (graph.version() != before) {
      verifyAfter(stage.pass());
    }
    ran++;
  }

  private void verifyAfter(Pass pass) {
    try {
      Verifier.verify(graph);
    } catch (Violation violation) {
      Remark blame = Remark.note(violation.op(), "'" + pass.name() + "' left the program invalid");
      throw PassException.at(
          violation.op(), String.valueOf(violation.getMessage()), List.of(blame));
    }
  }

  private void attempt(Stage stage) {
    Snapshot before = new Snapshot(graph);
    int reported = remarks.size();
    try {
      apply(stage);
    } catch (RuntimeException failure) {
      before.restore();
      remarks.subList(reported, remarks.size()).clear();
      fallbacks++;
      report(Severity.WARNING, stage, "failed, so the graph is as it was", List.of(cause(failure)));
    }
  }

  private static Remark cause(RuntimeException failure) {
    if (failure instanceof PassException refusal) {
      Remark error = refusal.error();
      return new Remark(Severity.NOTE, error.location(), error.message(), error.notes());
    }
    return new Remark(Severity.NOTE, Location.UNKNOWN, failure.toString(), List.of());
  }

  private void report(Severity severity, Stage stage, String message, List<Remark> notes) {
    String text = "'" + stage.pass().name() + "' " + message;
    report(new Remark(severity, Location.UNKNOWN, text, notes));
  }

  void report(Remark remark) {
    remarks.add(remark);
  }

  OpGraph graph() {
    return graph;
  }

  Optional<Cluster> devices() {
    return devices;
  }

  void countVisits(long more) {
    visits += more;
  }

  <T> T shared(Class<T> kind, Supplier<T> build) {
    Built built = shared.get(kind);
    if (built == null || built.version() != graph.version()) {
      built = new Built(build.get(), graph.version());
      shared.put(kind, built);
    }
    return kind.cast(built.value());
  }
}
