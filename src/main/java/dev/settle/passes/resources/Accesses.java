package dev.settle.passes.resources;

import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.Flow;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import dev.settle.passes.PassContext;
import dev.settle.passes.resources.Resource.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jgrapht.graph.DefaultEdge;

/**
 * Which resources each op touches: its {@link Effects}, applied to the {@link Identities} of its
 * operands. A call writes the resources that it is given, and the shared state that its callees do.
 */
public final class Accesses {
  private static final Resource TPU = new Resource(Integer.MAX_VALUE, Kind.SHARED);
  private static final Resource GENERATOR = new Resource(Integer.MAX_VALUE - 1, Kind.SHARED);

  /** The registry says only that these have state. It is that of their random generator. */
  private static final Set<String> RANDOM =
      Set.of(
          "tf.RandomUniform",
          "tf.RandomUniformInt",
          "tf.RandomStandardNormal",
          "tf.TruncatedNormal",
          "tf.ParameterizedTruncatedNormal",
          "tf.RandomGamma",
          "tf.RandomPoisson",
          "tf.RandomPoissonV2",
          "tf.RandomShuffle",
          "tf.Multinomial");

  private final Identities identities;

  /** For each function, the shared state that it touches, or all if its caller cannot tell. */
  private final GraphSolution<Func, Subset<Resource>> beyondArguments;

  private Accesses(OpGraph graph, Identities identities) {
    this.identities = identities;
    GraphAnalysis<Func, DefaultEdge, Subset<Resource>> upTheCalls =
        GraphAnalysis.backward("accesses", Lattices.powerset(), (function, callees) -> callees);
    beyondArguments =
        new Solver().solve(Callees.graphOf(graph), upTheCalls.boundary(this::ownShare));
  }

  /** Returns the accesses in every function. Passes share them until the graph is edited. */
  public static Accesses of(PassContext context) {
    Identities identities = Identities.of(context);
    return context.shared(Accesses.class, () -> new Accesses(context.graph(), identities));
  }

  /** Returns the identities on which the accesses rest. */
  public Identities identities() {
    return identities;
  }

  /** Returns what an op of the solved graph touches, with the ops in its regions. */
  public Access of(Op op) {
    Access access = new Access();
    if (op.attributes().isTrue("is_stateless")) {
      return access;
    }
    for (Op inner : op.regions().isEmpty() ? List.of(op) : op.preOrder()) {
      Effects effects = Effects.of(inner);
      addOwn(inner, effects, access);
      if (effects != Effects.NONE) {
        for (Func callee : Callees.flowOf(inner).map(Flow.Declared::callees).orElse(List.of())) {
          add(beyondArguments.before(callee), true, access);
        }
      }
    }
    return access;
  }

  /** A variable that the function names for itself may be any of its caller's. */
  private Subset<Resource> ownShare(Func function) {
    Subset<Resource> share = Subset.empty();
    for (Op op : function.op().preOrder()) {
      Access access = new Access();
      addOwn(op, Effects.of(op), access);
      if (access.isUnknown()) {
        return Subset.all();
      }
      for (Resource resource : access.resources()) {
        if (resource.kind() == Kind.NAMED) {
          return Subset.all();
        }
        if (resource.kind() == Kind.SHARED) {
          share = share.union(Subset.of(resource));
        }
      }
    }
    return share;
  }

  private void addOwn(Op op, Effects effects, Access access) {
    if (effects == Effects.NONE || effects == Effects.ALLOCATE) {
      return;
    }
    Optional<Resource> shared = sharedState(op);
    shared.ifPresent(state -> access.add(state, true));
    boolean hasHandle = false;
    for (Value operand : op.operands()) {
      if (operand.isResource()) {
        hasHandle = true;
        add(identities.of(operand), effects != Effects.READ, access);
      }
    }
    // With no handle, an op's effects are on a reference variable or on what no one has described.
    boolean explained = Callees.areAllSeen(op) || (hasHandle && effects != Effects.UNKNOWN);
    if (!explained && shared.isEmpty()) {
      access.addUnknown();
    }
  }

  private static Optional<Resource> sharedState(Op op) {
    if (op.is("tf.TPUExecute") || op.is("tf.TPUExecuteAndUpdateVariables")) {
      return Optional.of(TPU);
    }
    return RANDOM.contains(op.name()) ? Optional.of(GENERATOR) : Optional.empty();
  }

  private static void add(Subset<Resource> resources, boolean writes, Access access) {
    if (resources.isAll()) {
      access.addUnknown();
    } else {
      resources.elements().each(resource -> access.add(resource, writes));
    }
  }
}
