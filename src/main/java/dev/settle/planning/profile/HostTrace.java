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
 */
final class HostTrace {
  /** Stands for the execution of an op that no executor's event holds. */
  static final String NO_EXECUTION = "";

  private static final Pattern OP = Pattern.compile("[\\w.][\\w./>-]*:\\w+");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

  /** A run of an op. An asynchronous one gets its end from a later event. */
  static final class HostOp {
    final Annotation annotation;
    final String execution;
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

  private final NavigableMap<Long, String> executions = new TreeMap<>();
  private final Map<String, HostOp> started = new HashMap<>();
  private final Map<String, Long> ends = new HashMap<>();

  /** Reads threads, each of whose events is before those that it holds. */
  HostTrace(List<List<TraceEvent>> threads) {
    threads.forEach(this::addThread);
    started.forEach(
        (id, op) -> {
          long end = ends.getOrDefault(id, op.span.end());
          op.span = new Span(op.span.start(), end, (end - op.span.start()) / 1e9);
        });
  }

  /** Returns the execution that last went to work before a time. */
  String executionAt(long nanos) {
    Map.Entry<Long, String> last = executions.floorEntry(nanos);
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
        String execution = event.stat("id").orElse(NO_EXECUTION);
        executions.put(event.span().start(), execution);
        return new Context(event.span(), execution, null);
      }
      case "ExecutorState::ProcessAsync::Start" -> {
        Annotation annotation =
            new Annotation(event.stat("name").orElse(""), event.stat("kernel_type").orElse(""));
        HostOp async = addOp(annotation, context);
        event.stat("_p").ifPresent(id -> started.put(id, async));
        return new Context(event.span(), context.execution(), async);
      }
      case "ExecutorState::ProcessAsync::Done" ->
          event.stat("_c").ifPresent(id -> ends.put(id, event.span().start()));
      case "FunctionRun" -> {
        if (op != null) {
          event
              .stat("id")
              .filter(id -> !id.equals(op.execution))
              .ifPresent(id -> callers.put(id, op));
        }
      }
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
      }
    }
    return context;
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
