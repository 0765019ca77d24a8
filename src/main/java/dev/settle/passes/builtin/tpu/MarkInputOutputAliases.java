package dev.settle.passes.builtin.tpu;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Types;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.builtin.support.TfOps;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Lets a compiled cluster update a variable in place, by pairing the argument that gets the
 * variable's old value with the result that becomes its new one.
 */
final class MarkInputOutputAliases implements Pass {
  private static final String MARK = "tf.aliasing_output";

  @Override
  public String name() {
    return "tf-device-mark-input-output-aliases";
  }

  @Override
  public String description() {
    return "Marks the arguments of a cluster's function whose buffers its results may reuse.";
  }

  @Override
  public void run(PassContext context) {
    // The mark is on the function, so it must be true of every op that names the function.
    Map<Func, Map<Integer, Integer>> agreed = new LinkedHashMap<>();
    for (Op op : context.walk()) {
      for (Attribute.Symbol symbol : op.attributes().symbols()) {
        Map<Integer, Integer> pairs = op.is("tf_device.cluster_func") ? pairs(op) : Map.of();
        Func.resolve(op, symbol)
            .ifPresent(callee -> agreed.merge(callee, pairs, MarkInputOutputAliases::common));
      }
    }
    agreed.forEach(MarkInputOutputAliases::mark);
  }

  /** Maps the position of each input to that of its output. Any doubt leaves no pair at all. */
  private static Map<Integer, Integer> pairs(Op cluster) {
    Map<Value, Integer> outputs = new HashMap<>();
    for (Value result : cluster.results()) {
      Optional<Value> variable = assignedFrom(result);
      if (variable.isPresent() && outputs.put(variable.get(), result.index()) != null) {
        return Map.of();
      }
    }
    Map<Integer, Integer> pairs = new HashMap<>();
    Set<Integer> paired = new HashSet<>();
    for (Use input : cluster.inputs()) {
      Integer output = readInto(input.value()).map(outputs::get).orElse(null);
      if (output != null) {
        if (!paired.add(output)) {
          return Map.of();
        }
        pairs.put(input.index(), output);
      }
    }
    return pairs;
  }

  private static Optional<Value> readInto(Value operand) {
    return operand
        .definingOp()
        .filter(op -> op.is(TfOps.READ) && operand.onlyUse().isPresent())
        .map(read -> read.operand(0));
  }

  private static Optional<Value> assignedFrom(Value result) {
    return result
        .onlyUse()
        .flatMap(MarkInputOutputAliases::pastParallelExecute)
        .map(Use::user)
        .filter(user -> user.is(TfOps.ASSIGN))
        .map(assignment -> assignment.operand(0));
  }

  private static Optional<Use> pastParallelExecute(Use use) {
    Region region = use.user().block().region();
    Op holder = region.owner();
    if (!holder.is(TfOps.PARALLEL_EXECUTE)) {
      return Optional.of(use);
    }
    int first = 0;
    for (Region earlier : holder.regions().subList(0, holder.regions().indexOf(region))) {
      first += returned(earlier);
    }
    return use.index() < returned(region)
        ? holder.result(first + use.index()).onlyUse()
        : Optional.empty();
  }

  private static int returned(Region region) {
    return region.exits().get(0).operandCount();
  }

  private static Map<Integer, Integer> common(Map<Integer, Integer> a, Map<Integer, Integer> b) {
    Map<Integer, Integer> both = new HashMap<>(a);
    both.entrySet().retainAll(b.entrySet());
    return both;
  }

  private static void mark(Func callee, Map<Integer, Integer> pairs) {
    Map<Integer, Attribute> marks = new HashMap<>();
    pairs.forEach(
        (input, output) -> {
          boolean exists = input < callee.type().inputs().size();
          if (exists && callee.argumentAttributes(input).integer(MARK).isEmpty()) {
            marks.put(input, Attribute.of(output, Types.I64));
          }
        });
    callee.setArgumentAttributes(MARK, marks);
  }
}
