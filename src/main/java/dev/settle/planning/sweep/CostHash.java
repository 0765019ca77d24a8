package dev.settle.planning.sweep;

import dev.settle.planning.Device;
import dev.settle.planning.Edge;
import dev.settle.planning.Link;
import dev.settle.planning.Problem;
import dev.settle.planning.Task;
import dev.settle.planning.Tensor;
import java.util.ArrayList;
import java.util.List;

/**
 * Digests all that decides the value of a problem's plans. The same model gets another digest when
 * Settle's cost model changes, which no hash of its files can show.
 */
final class CostHash {
  private final List<String> parts = new ArrayList<>();

  private CostHash() {}

  static String of(Problem problem) {
    CostHash hash = new CostHash();
    hash.parts.add(problem.objective() + " " + problem.followsOrder());
    for (int index = 0; index < problem.deviceCount(); index++) {
      hash.addDevice(problem, index);
    }
    for (int index = 0; index < problem.taskCount(); index++) {
      hash.addTask(problem, index);
    }
    for (Tensor tensor : problem.tensors()) {
      hash.add(tensor.producer(), tensor.bytes(), tensor.memory());
    }
    for (Edge edge : problem.edges()) {
      hash.add(edge.tensor().id(), edge.target());
    }
    return "sha256:" + Digest.of(hash.parts);
  }

  private void addDevice(Problem problem, int index) {
    Device device = problem.device(index);
    parts.add(device.name() + " " + device.accelerator());
    add(problem.kind(index), device.memory(), device.host().latency(), device.host().bandwidth());
    double[] links = new double[3 * problem.deviceCount()];
    for (int other = 0; other < problem.deviceCount(); other++) {
      Link link = problem.link(index, other);
      links[3 * other] = link.latency();
      links[3 * other + 1] = link.bandwidth();
      links[3 * other + 2] = link.overhead();
    }
    add(links);
  }

  private void addTask(Problem problem, int index) {
    Task task = problem.task(index);
    parts.add(task.name() + " " + task.backward());
    add(task.size(), problem.group(index));
    double[] times = new double[problem.kindCount()];
    for (int kind = 0; kind < times.length; kind++) {
      int device = problem.firstOfKind(kind);
      times[kind] = problem.supports(index, device) ? problem.time(index, device) : -1;
    }
    add(times);
  }

  /** Decimal digits would differ between versions of Java. */
  private void add(double... numbers) {
    StringBuilder part = new StringBuilder();
    for (double number : numbers) {
      part.append(Long.toHexString(Double.doubleToLongBits(number))).append(' ');
    }
    parts.add(part.toString());
  }
}
