package dev.settle.planning;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.score.Score.Span;
import dev.settle.planning.score.Violation.Rule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The objectives and the rules as the manual defines them, with no thought for speed. */
final class NaiveScorer {
  /** Step {@code later} starts at least {@code gap} after {@code earlier} has finished. */
  private record Wait(int earlier, int later, double gap) {}

  private final Problem problem;
  private final Plan plan;

  NaiveScorer(Problem problem, Plan plan) {
    this.problem = problem;
    this.plan = plan;
  }

  double cost() {
    return brokenRules().isEmpty() ? value().orElseThrow() : POSITIVE_INFINITY;
  }

  /** Returns the objective's value, or nothing if the plan never finishes. */
  OptionalDouble value() {
    return switch (problem.objective()) {
      case MAX_LOAD, MAX_LOAD_ORDERED -> devices().mapToDouble(this::load).max();
      case LATENCY -> latency();
      case MAKESPAN -> problem.followsOrder() ? makespanInOrder() : makespanByArrival();
    };
  }

  Set<Rule> brokenRules() {
    Set<Rule> rules = EnumSet.noneOf(Rule.class);
    Map<Integer, Integer> homes = new HashMap<>();
    for (int task = 0; task < problem.taskCount(); task++) {
      int device = plan.device(task);
      if (homes.computeIfAbsent(problem.group(task), group -> device) != device) {
        rules.add(Rule.COLOCATION);
      }
      if (!problem.supports(task, device)) {
        rules.add(Rule.UNSUPPORTED);
      }
    }
    if (devices().anyMatch(device -> memory(device) > problem.device(device).memory())) {
      rules.add(Rule.MEMORY);
    }
    if (problem.objective() == Objective.MAX_LOAD_ORDERED && !hasDeviceLine()) {
      rules.add(Rule.ORDER);
    }
    if (value().isEmpty()) {
      rules.add(Rule.CYCLE);
    }
    return rules;
  }

  /** Returns the time of a device's tasks, and on an accelerator that of each crossing tensor. */
  double load(int device) {
    double load = tasksOn(device).mapToDouble(this::time).sum();
    Set<Tensor> crossing = new HashSet<>();
    for (Edge edge : problem.edges()) {
      boolean crosses =
          (plan.device(edge.source()) == device) != (plan.device(edge.target()) == device);
      if (crosses && problem.device(device).accelerator() && crossing.add(edge.tensor())) {
        load += problem.device(device).host().time(edge.tensor().bytes());
      }
    }
    return load;
  }

  /** Only a problem that runs its tasks as they arrive has tensors that take memory here. */
  double memory(int device) {
    double sizes = tasksOn(device).mapToDouble(task -> problem.task(task).size()).sum();
    if (problem.followsOrder()) {
      return sizes;
    }
    List<Integer> queue =
        spansByArrival().stream().filter(span -> span.device() == device).map(Span::task).toList();
    double[] held = new double[queue.size() + 1];
    for (Tensor tensor : problem.tensors()) {
      BitSet uses = new BitSet();
      readers(tensor)
          .flatMap(reader -> IntStream.of(tensor.producer(), reader))
          .filter(queue::contains)
          .forEach(task -> uses.set(queue.indexOf(task)));
      for (int at = Math.max(0, uses.nextSetBit(0)); at < uses.length(); at++) {
        held[at] += tensor.memory();
      }
    }
    return sizes + IntStream.range(0, held.length).mapToDouble(at -> held[at]).max().orElseThrow();
  }

  private boolean hasDeviceLine() {
    List<Wait> waits = new ArrayList<>();
    for (Edge edge : problem.edges()) {
      int from = plan.device(edge.source());
      int to = plan.device(edge.target());
      boolean isBackward = problem.task(edge.source()).backward();
      if (from == to || isBackward != problem.task(edge.target()).backward()) {
        continue;
      }
      if (!isBackward) {
        waits.add(new Wait(from, to, 0));
      } else if (isAllBackward(edge.source()) || isAllBackward(edge.target())) {
        waits.add(new Wait(to, from, 0));
      }
    }
    return end(problem.deviceCount(), device -> 0, waits).isPresent();
  }

  private boolean isAllBackward(int member) {
    return tasks()
        .filter(task -> problem.group(task) == problem.group(member))
        .allMatch(task -> problem.task(task).backward());
  }

  /** An accelerator's block has the number of its first task. */
  private OptionalDouble latency() {
    List<Wait> waits = new ArrayList<>();
    for (Edge edge : problem.edges()) {
      if (block(edge.source()) != block(edge.target())) {
        waits.add(new Wait(block(edge.source()), block(edge.target()), 0));
      }
    }
    IntToDoubleFunction duration =
        task -> isAccelerated(task) ? load(plan.device(task)) : time(task);
    return end(problem.taskCount(), duration, waits);
  }

  private int block(int task) {
    return isAccelerated(task) ? tasksOn(plan.device(task)).findFirst().orElseThrow() : task;
  }

  private boolean isAccelerated(int task) {
    return problem.device(plan.device(task)).accelerator();
  }

  private OptionalDouble makespanInOrder() {
    List<Wait> waits = new ArrayList<>();
    for (Edge edge : problem.edges()) {
      waits.add(new Wait(edge.source(), edge.target(), transfer(edge)));
    }
    int[] order = plan.order();
    for (int later = 0; later < order.length; later++) {
      for (int earlier = 0; earlier < later; earlier++) {
        if (plan.device(order[earlier]) == plan.device(order[later])) {
          waits.add(new Wait(order[earlier], order[later], 0));
        }
      }
    }
    return end(problem.taskCount(), this::time, waits);
  }

  private OptionalDouble makespanByArrival() {
    return spansByArrival().stream().mapToDouble(this::release).max();
  }

  /** Returns the tasks in the order in which their inputs arrive. */
  List<Span> spansByArrival() {
    Span[] ran = new Span[problem.taskCount()];
    double[] free = new double[problem.deviceCount()];
    List<Span> spans = new ArrayList<>();
    while (spans.size() < ran.length) {
      int next =
          tasks()
              .filter(task -> ran[task] == null)
              .filter(task -> problem.inputs(task).stream().allMatch(e -> ran[e.source()] != null))
              .boxed()
              .min(Comparator.comparingDouble(task -> arrival(ran, task)))
              .orElseThrow();
      int device = plan.device(next);
      double start = Math.max(free[device], arrival(ran, next));
      ran[next] = new Span(next, device, start, start + time(next));
      free[device] = release(ran[next]);
      spans.add(ran[next]);
    }
    return spans;
  }

  private double arrival(Span[] ran, int task) {
    double latest = 0;
    for (Edge edge : problem.inputs(task)) {
      latest = Math.max(latest, release(ran[edge.source()]) + transfer(edge));
    }
    return latest;
  }

  /** Returns when a task's device has sent each of its outputs to each device that reads it. */
  private double release(Span span) {
    double time = span.finish();
    for (Tensor tensor : problem.tensors()) {
      if (tensor.producer() == span.task()) {
        IntStream receivers = readers(tensor).map(plan::device).distinct();
        time += receivers.mapToDouble(to -> problem.link(span.device(), to).overhead()).sum();
      }
    }
    return time;
  }

  /** Returns when the last step finishes, or nothing if some wait for each other. */
  private static OptionalDouble end(int steps, IntToDoubleFunction duration, List<Wait> waits) {
    double[] durations = IntStream.range(0, steps).mapToDouble(duration).toArray();
    double[] finish = durations.clone();
    int[] depth = new int[steps];
    for (int round = 0; round < steps; round++) {
      for (Wait wait : waits) {
        double start = finish[wait.earlier] + wait.gap;
        finish[wait.later] = Math.max(finish[wait.later], start + durations[wait.later]);
        depth[wait.later] = Math.max(depth[wait.later], depth[wait.earlier] + 1);
      }
    }
    if (IntStream.of(depth).anyMatch(path -> path >= steps)) {
      return OptionalDouble.empty();
    }
    return IntStream.range(0, steps).mapToDouble(step -> finish[step]).max();
  }

  private double time(int task) {
    return problem.time(task, plan.device(task));
  }

  private double transfer(Edge edge) {
    return problem.transfer(edge, plan.device(edge.source()), plan.device(edge.target()));
  }

  private IntStream readers(Tensor tensor) {
    return problem.outputs(tensor.producer()).stream()
        .filter(edge -> edge.tensor().equals(tensor))
        .mapToInt(Edge::target);
  }

  private IntStream tasksOn(int device) {
    return tasks().filter(task -> plan.device(task) == device);
  }

  private IntStream tasks() {
    return IntStream.range(0, problem.taskCount());
  }

  private IntStream devices() {
    return IntStream.range(0, problem.deviceCount());
  }
}
