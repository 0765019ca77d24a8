package dev.settle.planning.programs;

import dev.settle.graph.Func;
import dev.settle.graph.Value;
import dev.settle.sharding.source.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a function's body, or of a region in it.
 *
 * @param buffers the buffer of each value so far. A constant expression has none.
 * @param prefix what the names of its nodes start with
 * @param caller the source of the call, for ops that have none of their own
 * @param isBackward whether a call or loop around it is in the backward pass
 * @param runs how often it runs in a step
 * @param copies how many devices of a manual computation each run it
 */
record Frame(
    Map<Value, Buffer> buffers,
    String prefix,
    Source caller,
    boolean isBackward,
    double runs,
    double copies,
    int depth) {
  /** JAX gives the ops of a gradient this name scope. */
  private static final String TRANSPOSED = "transpose(";

  static Frame of(Func entry) {
    return new Frame(new HashMap<>(), entry.name() + "/", Source.UNKNOWN, false, 1, 1, 0);
  }

  /** Returns the frame of a region of an op, which sees this one's values. */
  Frame region(String name, Source source, double trips, double shards) {
    return new Frame(
        buffers,
        name + "/",
        source,
        marksBackward(source),
        runs * trips,
        copies * shards,
        depth + 1);
  }

  /** Returns the frame of a callee. */
  Frame callee(String name, Source source) {
    return new Frame(
        new HashMap<>(), name + "/", source, marksBackward(source), runs, copies, depth + 1);
  }

  boolean marksBackward(Source source) {
    return isBackward || source.name().filter(name -> name.contains(TRANSPOSED)).isPresent();
  }

  @Nullable Buffer get(Value value) {
    return buffers.get(value);
  }

  List<@Nullable Buffer> get(List<Value> values) {
    List<@Nullable Buffer> found = new ArrayList<>(values.size());
    values.forEach(value -> found.add(get(value)));
    return found;
  }

  void bind(Value value, @Nullable Buffer buffer) {
    if (buffer == null) {
      buffers.remove(value);
    } else {
      buffers.put(value, buffer);
    }
  }

  void bind(List<Value> values, List<@Nullable Buffer> given) {
    for (int i = 0; i < Math.min(values.size(), given.size()); i++) {
      bind(values.get(i), given.get(i));
    }
  }
}
