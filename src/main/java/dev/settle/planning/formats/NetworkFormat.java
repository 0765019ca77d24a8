package dev.settle.planning.formats;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Device;
import dev.settle.planning.Link;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.Task;
import dev.settle.planning.Tensor;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import org.eclipse.collections.impl.list.mutable.primitive.DoubleArrayList;

/** The format of DAGBench: tasks with costs, and a network of processors and links with speeds. */
final class NetworkFormat {
  private NetworkFormat() {}

  static void read(Json root, OptionalDouble linkSpeed, ProblemBuilder builder) {
    Json graph = root.get("task_graph");
    Names tasks = new Names("node");
    DoubleArrayList costs = new DoubleArrayList();
    for (Json task : graph.get("tasks").list()) {
      builder.task(new Task(tasks.declare(task.get("name")), 0, false), ProblemBuilder.ALONE);
      costs.add(task.get("cost").cost());
    }
    for (Json edge : graph.get("dependencies").list()) {
      Tensor tensor = builder.tensor(tasks.find(edge.get("source")), edge.get("size").cost(), 0);
      builder.edge(tensor, tasks.find(edge.get("target")));
    }

    Json network = root.get("network");
    List<Json> processors = network.get("nodes").list();
    if (processors.size() > ProblemBuilder.MOST_DEVICES) {
      throw network.error("is past the limit of " + ProblemBuilder.MOST_DEVICES + " devices");
    }
    Link[][] links = links(network, processors, linkSpeed);
    for (int p = 0; p < links.length; p++) {
      // There is no host here, so the load objectives charge a processor its slowest link.
      Link slowest =
          Collections.min(List.of(links[p]), Comparator.comparingDouble(Link::bandwidth));
      Device device =
          new Device(processors.get(p).get("name").text(), true, POSITIVE_INFINITY, slowest);
      double speed = speed(processors.get(p));
      double[] times = Arrays.stream(costs.toArray()).map(cost -> cost / speed).toArray();
      builder.devices(List.of(device), times, new BitSet());
    }
    builder.network((from, to) -> links[from][to]);
  }

  private static Link[][] links(Json network, List<Json> processors, OptionalDouble linkSpeed) {
    Names names = new Names("processor");
    List<String> declared = processors.stream().map(p -> names.declare(p.get("name"))).toList();
    Link[][] links = new Link[declared.size()][declared.size()];
    for (Json edge : network.get("edges").list()) {
      int from = names.find(edge.get("source"));
      int to = names.find(edge.get("target"));
      if (from != to) {
        Link link = new Link(0, linkSpeed.orElse(speed(edge)));
        if (links[from][to] != null && !links[from][to].equals(link)) {
          throw edge.error("gives a second speed to a link, which is the same in both directions");
        }
        links[from][to] = link;
        links[to][from] = link;
      }
    }
    for (int from = 0; from < links.length; from++) {
      links[from][from] = Link.FREE;
      int missing = Arrays.asList(links[from]).indexOf(null);
      if (missing >= 0) {
        throw network.error(
            "has no link between " + declared.get(from) + " and " + declared.get(missing));
      }
    }
    return links;
  }

  private static double speed(Json owner) {
    double speed = owner.get("speed").cost();
    if (speed == 0) {
      throw owner.get("speed").error("is 0, so a time would not be finite");
    }
    return speed;
  }
}
