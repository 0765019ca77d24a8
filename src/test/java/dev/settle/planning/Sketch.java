package dev.settle.planning;

import static java.lang.Double.POSITIVE_INFINITY;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Writes a problem down by the names of its tasks. A task has one output, and a byte takes one unit
 * of time over any link. The accelerators come first among the devices, and then the CPU, if any.
 */
public final class Sketch {
  private static final Link LINK = new Link(0, 1);

  private final ProblemBuilder builder = new ProblemBuilder("sketch");
  private final List<Double> times = new ArrayList<>();
  private final Map<String, Tensor> outputs = new HashMap<>();
  private final BitSet cpuOnly = new BitSet();

  /** Adds a forward task that holds nothing, and whose output is free to move. */
  public Sketch task(String name, double time, String... inputs) {
    return add(new Task(name, 0, false), ProblemBuilder.ALONE, time, 0, inputs);
  }

  /** Adds a forward task that holds {@code size}, and whose output has {@code bytes}. */
  public Sketch task(String name, double time, double size, double bytes, String... inputs) {
    return add(new Task(name, size, false), ProblemBuilder.ALONE, time, bytes, inputs);
  }

  /** Adds any task, to a group. */
  public Sketch add(Task task, int group, double time, double bytes, String... inputs) {
    int number = builder.task(task, group);
    times.add(time);
    outputs.put(task.name(), builder.tensor(number, bytes, 0));
    for (String input : inputs) {
      builder.edge(outputs.get(input), number);
    }
    return this;
  }

  /** Keeps the last task off the accelerators. */
  public Sketch cpuOnly() {
    cpuOnly.set(times.size() - 1);
    return this;
  }

  /** Adds accelerators with no memory cap. */
  public Sketch accelerators(int count) {
    return accelerators(count, POSITIVE_INFINITY);
  }

  /** Adds accelerators that each hold {@code memory}. */
  public Sketch accelerators(int count, double memory) {
    List<Device> devices =
        IntStream.range(0, count).mapToObj(i -> new Device("gpu" + i, true, memory, LINK)).toList();
    builder.devices(devices, scaledTimes(1), cpuOnly);
    return this;
  }

  /** Adds a CPU that takes {@code slowdown} times as long as an accelerator. */
  public Sketch cpu(double slowdown) {
    builder.devices(List.of(Device.cpu("cpu")), scaledTimes(slowdown), new BitSet());
    return this;
  }

  public Problem build(Objective objective) {
    builder.network((from, to) -> LINK);
    return builder.build(objective);
  }

  private double[] scaledTimes(double factor) {
    return times.stream().mapToDouble(time -> factor * time).toArray();
  }
}
