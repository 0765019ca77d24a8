package dev.settle.planning.profile;

import dev.settle.graph.InputException;
import dev.settle.lattice.device.DeviceName;
import dev.settle.planning.profile.HostTrace.Context;
import dev.settle.planning.profile.HostTrace.HostOp;
import dev.settle.planning.profile.OpRun.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.profiler.Xplane.XLine;
import org.tensorflow.proto.profiler.Xplane.XPlane;
import org.tensorflow.proto.profiler.Xplane.XSpace;

/** Reads the {@code xplane.pb} of {@code tf.profiler}, and splits it into steps. */
final class XPlaneReader {
  private static final String HOST = "/host:";
  private static final String GPU = "/device:GPU:";
  private static final String PROGRAMS = "/host:metadata";

  /** A GPU's other lines are derived from these, and would count each kernel again. */
  private static final String STREAM = "Stream";

  private static final DeviceName CPU = DeviceName.parse("/device:CPU:0").orElseThrow();

  private final HostTrace host;
  private final Map<HostOp, Integer> calls = new HashMap<>();
  private final Map<String, String> topLevel = new HashMap<>();
  private final Map<String, List<OpRun>> steps = new LinkedHashMap<>();

  private XPlaneReader(HostTrace host) {
    this.host = host;
    host.ops.sort(Comparator.comparingLong(op -> op.span.start()));
    host.callers.values().forEach(op -> calls.putIfAbsent(op, calls.size()));
    host.ops.forEach(this::addOp);
  }

  static boolean isKnown(XPlane plane) {
    return plane.getName().startsWith(HOST) || plane.getName().startsWith(GPU);
  }

  static Recording read(Path file, XSpace space) {
    List<List<TraceEvent>> threads = new ArrayList<>();
    for (XPlane plane : planes(space, HOST)) {
      plane.getLinesList().forEach(line -> threads.add(eventsOfSteps(plane, line)));
    }
    XPlaneReader reader = new XPlaneReader(new HostTrace(threads));
    planes(space, GPU).forEach(reader::addKernels);
    if (reader.steps.isEmpty()) {
      throw new InputException(
          file,
          "records no TensorFlow op; run the model while the profiler is on, with a"
              + " host_tracer_level of 2 or more");
    }
    reader.steps.values().forEach(step -> step.sort(OpRun.IN_TIME));
    Map<String, Set<String>> programs = new TreeMap<>();
    planes(space, PROGRAMS).forEach(plane -> HloReader.addPrograms(file, plane, programs));
    // The trace lists all that the process has compiled, for other models too.
    if (!reader.host.instructions.isEmpty()) {
      programs.keySet().retainAll(reader.host.instructions.keySet());
    }
    return new Recording(List.copyOf(reader.steps.values()), programs);
  }

  private static List<XPlane> planes(XSpace space, String prefix) {
    return space.getPlanesList().stream()
        .filter(plane -> plane.getName().startsWith(prefix))
        .toList();
  }

  /** The threads of {@code tf.data} work beside the step, but may end an op that waits for them. */
  private static List<TraceEvent> eventsOfSteps(XPlane plane, XLine thread) {
    List<TraceEvent> events = TraceEvent.of(plane, thread);
    return thread.getName().startsWith("tf_data")
        ? events.stream().filter(event -> event.name().equals(HostTrace.ASYNC_DONE)).toList()
        : events;
  }

  private void addOp(HostOp op) {
    int call = calls.getOrDefault(op, OpRun.NO_CALL);
    Annotation annotation = op.annotation;
    stepOf(op.execution)
        .add(
            new OpRun(
                annotation.name(),
                annotation.type(),
                CPU,
                false,
                op.span,
                call,
                callerOf(op.execution),
                op.outputs));
  }

  private int callerOf(String execution) {
    return calls.getOrDefault(host.callers.get(execution), OpRun.NO_CALL);
  }

  /** A call comes before what it runs, so the step of its own execution is known by then. */
  private List<OpRun> stepOf(String execution) {
    HostOp caller = host.callers.get(execution);
    String top =
        caller == null ? execution : topLevel.getOrDefault(caller.execution, caller.execution);
    topLevel.put(execution, top);
    return steps.computeIfAbsent(top, unused -> new ArrayList<>());
  }

  private void addKernels(XPlane plane) {
    Optional<DeviceName> device = DeviceName.parse(plane.getName());
    for (XLine line : plane.getLinesList()) {
      if (device.isPresent() && line.getName().startsWith(STREAM)) {
        TraceEvent.of(plane, line).forEach(kernel -> addKernel(kernel, device.get()));
      }
    }
  }

  /** A GPU lags behind its host, so a kernel goes where and when it was launched. */
  private void addKernel(TraceEvent kernel, DeviceName device) {
    Context launch =
        kernel
            .stat("correlation_id")
            .map(host.launches::get)
            .orElseGet(() -> new Context(kernel.span(), HostTrace.NO_EXECUTION, null));
    String execution =
        launch.execution().equals(HostTrace.NO_EXECUTION)
            ? host.stepAt(launch.span().start())
            : launch.execution();
    Annotation annotation = annotation(kernel, launch.op());
    if (annotation.name().isEmpty()) {
      return;
    }
    Span span = new Span(launch.span().start(), launch.span().start(), kernel.span().seconds());
    int caller = callerOf(execution);
    stepOf(execution)
        .add(
            new OpRun(
                annotation.name(),
                annotation.type(),
                device,
                true,
                span,
                OpRun.NO_CALL,
                caller,
                List.of()));
  }

  /** The host's op comes first, as a kernel that XLA made is labelled with an op inside it. */
  private static Annotation annotation(TraceEvent kernel, @Nullable HostOp launcher) {
    return launcher != null
        ? launcher.annotation
        : Annotation.parse(kernel.stat("tf_op").orElse(""));
  }
}
