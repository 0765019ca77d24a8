package dev.settle.passes.resources;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Resources;
import dev.settle.dataflow.analyses.Variable;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.core.FuncDialect;
import dev.settle.graph.flow.Effects;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import dev.settle.passes.PassContext;
import dev.settle.passes.resources.Resource.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which resources each handle may be, within its function. As in TensorFlow, arguments are taken to
 * be different resources unless they share a {@code tf._resource_arg_unique_id}, so the answer for
 * a function does not depend on who calls it.
 *
 * <p>The answers describe the graph as it was, and stay readable while it is edited.
 */
public final class Identities {
  /** A handle that may be more resources than this is unknown, which keeps the time linear. */
  private static final int MOST = 1024;

  private static final Subset<Resource> NONE = Subset.empty();
  private static final Subset<Resource> UNKNOWN = Subset.all();

  private final Map<Object, Resource> byKey = new HashMap<>();
  private final Map<Value, Subset<Resource>> introduced = new HashMap<>();
  private final Passthrough passthrough = new Passthrough();
  final Analysis<Subset<Resource>> analysis;
  private final Solution solution;

  private Identities(PassContext context) {
    context.graph().ops().forEach(this::introduce);
    analysis =
        Resources.tracing("identities", Lattices.<Resource>boundedPowerset(MOST), this::atSource)
            .along((link, fact, tested) -> carry(link, fact))
            .boundary(place -> introducedOrUnknown(place.value()));
    solution = context.solve(new Solver().withinFunctions(), analysis);
  }

  /** Returns the identities in every function. Passes share them until the graph is edited. */
  public static Identities of(PassContext context) {
    return context.shared(Identities.class, () -> new Identities(context));
  }

  /** Returns what a handle may be: every resource if that is unknown, and none for other values. */
  public Subset<Resource> of(Value value) {
    return value.isResource() ? solution.get(analysis, value) : NONE;
  }

  private void introduce(Op op) {
    if (op.is(FuncDialect.FUNC)) {
      for (Value argument : new Func(op).arguments()) {
        Resources.introducedBy(argument).ifPresent(own -> introduce(argument, own, Kind.ARGUMENT));
      }
    } else if (op.is("tf_device.replicate")) {
      op.region(0).entry().arguments().forEach(each -> introduce(each, each, Kind.PER_REPLICA));
    } else if (op.resultCount() > 0 && op.result(0).isResource() && allocates(op)) {
      Optional<Variable> variable = Resources.introducedBy(op.result(0));
      Object key = List.of(Func.enclosing(op), variable);
      variable.ifPresent(
          made -> introduce(op.result(0), key, isFresh(op) ? Kind.FRESH : Kind.NAMED));
    }
  }

  private void introduce(Value value, Object key, Kind kind) {
    if (value.isResource()) {
      int number = byKey.size();
      introduced.put(value, Subset.of(byKey.computeIfAbsent(key, k -> new Resource(number, kind))));
    }
  }

  private static boolean allocates(Op op) {
    return op.is("tf.VarHandleOp") || Effects.of(op) == Effects.ALLOCATE;
  }

  private static boolean isFresh(Op op) {
    return op.is("tf.StackV2") || op.is("tf.TensorArrayV3") || op.name().startsWith("tf.Anonymous");
  }

  private Subset<Resource> introducedOrUnknown(Value value) {
    return value.isResource() ? introduced.getOrDefault(value, UNKNOWN) : NONE;
  }

  private Subset<Resource> atSource(Op op, int output, Inputs<Subset<Resource>> in) {
    Value result = in.output();
    return result.isResource() && !introduced.containsKey(result)
        ? returned(result, in)
        : introducedOrUnknown(result);
  }

  private Subset<Resource> returned(Value result, Inputs<Subset<Resource>> in) {
    Optional<List<Use>> operands = passthrough.operandsBehind(result);
    Subset<Resource> all = operands.isPresent() ? NONE : UNKNOWN;
    for (Use operand : operands.orElse(List.of())) {
      all = analysis.lattice().join(all, handle(result.owner(), operand.index(), in));
    }
    return all;
  }

  private static Subset<Resource> handle(Op op, int operand, Inputs<Subset<Resource>> in) {
    return operand < in.size() && op.operand(operand).isResource() ? in.get(operand) : UNKNOWN;
  }

  private Subset<Resource> carry(Link link, Subset<Resource> fact) {
    Op op = link.target().owner();
    if (!link.target().isResource()) {
      return NONE;
    }
    return switch (op.name()) {
      case "tf.IfRegion", "tf.CaseRegion", "tf.While", "tf.For" -> fact;
      case "tf.WhileRegion" -> staysInLoop(link, op) ? fact : UNKNOWN;
      case "tf_device.replicate" -> fact.union(introducedOrUnknown(link.target()));
      default -> Passthrough.WRAPPERS.contains(op.name()) ? fact : UNKNOWN;
    };
  }

  private boolean staysInLoop(Link link, Op loop) {
    return link.from() == loop || passthrough.isArgumentOf(link.from().block(), link.source());
  }
}
