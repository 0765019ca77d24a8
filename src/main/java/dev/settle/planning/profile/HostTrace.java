package dev.settle.planning.profile;

import dev.settle.planning.profile.OpRun.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.jspecify.annotations.Nullable;

/**
 * What the threads of a host did. An execution is one run of a graph or function. Its id is on the
 * executor's events, and those hold the events of its ops, on whichever thread they run.
 *
 * <p>An event is recorded when it ends. The caller may get its results and stop the profiler before
 * that, so the last step can lack its executor's event, and even that of a compiled call.
 */
final class HostTrace {
  /** Stands for the execution of an op that no executor's event holds. */
  static final String NO_EXECUTION = "";

  static final String ASYNC_DONE = "ExecutorState::ProcessAsync::Done";

  private static final Pattern OP = Pattern.compile("[\\w.][\\w./>-]*:\\w+");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

  /** A run of an op. An asynchronous one gets its end from a later event. */
  static final class HostOp {
    final Annotation annotation;
    String execution;
    final List<RecordedOutput> outputs = new ArrayList<>();
    Span span;

    private HostOp(Annotation annotation, String execution, Span span) {
      this.annotation = annotation;
      this.execution = execution;
      this.span = span;
    }
  }

  /** An event, with the execution and the op in which it happened. */
  record Context(Span span, String execution, @Nullable HostOp op) {}

  final List<HostOp> ops = new ArrayList<>();

  /** The op that began each execution that is not at the top level. */
  final Map<String, HostOp> callers = new HashMap<>();

  /** Where each GPU kernel was launched, by its correlation id. */
  final Map<String, Context> launches = new HashMap<>();

  /** The runs of XLA's instructions, by the name of their program. */
  final Map<String, List<Span>> instructions = new TreeMap<>();

  /** The top-level executions, by the time of their start. */
  private final NavigableMap<Long, String> steps = new TreeMap<>();

  private final Map<String, HostOp> started = new HashMap<>();
  private final Map<String, Long> ends = new HashMap<>();

  /** Reads threads, each of whose events is before those that it holds. */
  HostTrace(List<List<TraceEvent>> threads) {
    threads.forEach(this::addThread);
    started.forEach(
        (id, op) -> {
          long end = ends.getOrDefault(id, op.span.end());
          op.span = Span.between(op.span.start(), end);
        });
    instructions.forEach(this::addUnfinished);
    ops.stream()
        .filter(op -> op.execution.equals(NO_EXECUTION))
        .forEach(op -> op.execution = stepAt(op.span.start()));
  }

  /** Makes a run of what a program did in the last step outside of any op. */
  private void addUnfinished(String program, List<Span> spans) {
    long lastStep = steps.isEmpty() ? Long.MIN_VALUE : steps.lastKey();
    List<Span> holders =
        ops.stream()
            .filter(op -> op.span.end() > lastStep && KernelTypes.mayRunXla(op.annotation.type()))
            .map(op -> op.span)
            .toList();
    spans.stream()
        .filter(
            span ->
                span.start() > lastStep && holders.stream().noneMatch(holder -> holder.holds(span)))
        .reduce(
            (one, other) ->
                Span.between(
                    Math.min(one.start(), other.start()), Math.max(one.end(), other.end())))
        .ifPresent(
            span ->
                ops.add(
                    new HostOp(new Annotation(program, KernelTypes.PROGRAM), NO_EXECUTION, span)));
  }

  /** Returns the top-level execution that began last before a time. */
  String stepAt(long nanos) {
    Map.Entry<Long, String> last = steps.floorEntry(nanos);
    return last == null ? NO_EXECUTION : last.getValue();
  }

  private void addThread(List<TraceEvent> events) {
    Deque<Context> open = new ArrayDeque<>();
    for (TraceEvent event : events) {
      while (!open.isEmpty() && open.element().span().end() <= event.span().start()) {
        open.pop();
      }
      Context outer =
          open.isEmpty() ? new Context(event.span(), NO_EXECUTION, null) : open.element();
      open.push(add(event, new Context(event.span(), outer.execution(), outer.op())));
    }
  }

  /** Returns the context of the events that this one holds. */
  private Context add(TraceEvent event, Context context) {
    HostOp op = context.op();
    switch (event.name()) {
      case "ExecutorState::Process" -> {
        return new Context(event.span(), event.stat("id").orElse(NO_EXECUTION), null);
      }
      case "EagerExecute" -> {
        // An op that Python runs by itself belongs to no step of a model.
        return new Context(event.span(), "eager " + event.span().start(), null);
      }
      case "ExecutorState::ProcessAsync::Start" -> {
        Annotation annotation =
            new Annotation(event.stat("name").orElse(""), event.stat("kernel_type").orElse(""));
        HostOp async = addOp(annotation, context);
        event.stat("_p").ifPresent(id -> started.put(id, async));
        return new Context(event.span(), context.execution(), async);
      }
      case ASYNC_DONE -> event.stat("_c").ifPresent(id -> ends.put(id, event.span().start()));
      case "FunctionRun", "SessionRun" -> event.stat("id").ifPresent(id -> begin(id, context));
      case "MemoryAllocation" -> {
        if (op != null && event.stat("region_type").equals(Optional.of("output"))) {
          op.outputs.add(output(event, op.outputs.size()));
        }
      }
      default -> {
        if (OP.matcher(event.name()).matches()) {
          HostOp own = addOp(Annotation.parse(event.name()), context);
          return new Context(event.span(), context.execution(), own);
        }
        event.stat("correlation_id").ifPresent(id -> launches.put(id, context));
        event
            .stat("hlo_module")
            .ifPresent(
                program ->
                    instructions
                        .computeIfAbsent(program, unused -> new ArrayList<>())
                        .add(event.span()));
      }
    }
    return context;
  }

  private void begin(String execution, Context context) {
    HostOp op = context.op();
    if (op == null) {
      steps.put(context.span().start(), execution);
    } else if (!execution.equals(op.execution)) {
      callers.put(execution, op);
    }
  }

  private HostOp addOp(Annotation annotation, Context context) {
    HostOp op = new HostOp(annotation, context.execution(), context.span());
    ops.add(op);
    return op;
  }

  /** A trace does not number outputs, and kernels allocate them in order. */
  private static RecordedOutput output(TraceEvent allocation, int port) {
    return new RecordedOutput(
        port,
        (double) numbers(allocation, "requested_bytes").sum(),
        LongLists.immutable.ofAll(numbers(allocation, "shape")));
  }

  private static LongStream numbers(TraceEvent event, String stat) {
    return NUMBER
        .matcher(event.stat(stat).orElse(""))
        .results()
        .map(MatchResult::group)
        .mapToLong(Long::parseLong);
  }
}
