package example.bytecode;

import static org.objectweb.asm.Opcodes.ACONST_NULL;

import dev.settle.lattice.Bits;
import example.bytecode.Edge.Kind;
import heros.FlowFunction;
import heros.FlowFunctions;
import heros.flowfunc.KillAll;
import heros.solver.IDESolver;
import heros.solver.IFDSSolver;
import heros.template.DefaultIFDSTabulationProblem;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;

/**
 * {@link Nulls} as an IFDS problem for Heros, on the same graph. A fact is one slot. Must-aliases
 * are no IFDS problem, so it asks for the same ones.
 */
final class HerosNulls implements FlowFunctions<Instruction, Integer, Method> {
  private static final Integer ZERO = -1;

  private final HerosFlow graph;

  private HerosNulls(HerosFlow graph) {
    this.graph = graph;
  }

  /** Returns the slots that may be null before each instruction. */
  static Function<Instruction, Bits> solve(HerosFlow graph, int threads) {
    // These flow functions cost less to make than to look up.
    IDESolver.DEFAULT_CACHE_BUILDER = null;
    PathEdges solver = new PathEdges(new HerosNulls(graph).new Problem(threads));
    solver.solve();
    return solver::before;
  }

  @Override
  public FlowFunction<Integer> getNormalFlowFunction(Instruction from, Instruction to) {
    return slot -> {
      if (slot.equals(ZERO)) {
        boolean isOrigin =
            from.opcode() == ACONST_NULL && follows(from, to) && from.aliases().isReached();
        return isOrigin ? Set.of(ZERO, Slots.TOP) : Set.of(ZERO);
      }
      Set<Integer> targets = new HashSet<>(4);
      for (Edge edge : graph.edgesFrom(from)) {
        if (edge.to() == to) {
          carry(edge, slot, targets);
        }
      }
      return targets;
    };
  }

  private void carry(Edge edge, int slot, Set<Integer> targets) {
    Instruction from = edge.from();
    if (edge.kind() == Kind.EXCEPTION && Slots.isLocal(slot)) {
      targets.add(slot);
    } else if (edge.kind() == Kind.NEXT || edge.kind() == Kind.JUMP) {
      boolean isTested = Nulls.provesNotNull(edge) && from.aliases().of(Slots.TOP).contains(slot);
      if (!isTested && !isDereferenced(from, slot)) {
        move(from.effect, slot, targets);
      }
    }
  }

  private static void move(Effect effect, int slot, Set<Integer> targets) {
    int moved = effect.moved(slot);
    if (moved != Slots.NONE) {
      targets.add(moved);
    }
    for (Effect.Copy copy : effect.copies()) {
      if (copy.from() == slot) {
        targets.add(copy.to());
      }
    }
  }

  @Override
  public FlowFunction<Integer> getCallToReturnFlowFunction(Instruction site, Instruction to) {
    return getNormalFlowFunction(site, to);
  }

  @Override
  public FlowFunction<Integer> getCallFlowFunction(Instruction site, Method callee) {
    int words = site.effect.pops();
    return slot -> {
      if (slot.equals(ZERO)) {
        return Set.of(ZERO);
      }
      boolean isPassed =
          !Slots.isLocal(slot) && Slots.index(slot) < words && !isDereferenced(site, slot);
      return isPassed ? Set.of(Slots.local(words - 1 - Slots.index(slot))) : Set.of();
    };
  }

  @Override
  public FlowFunction<Integer> getReturnFlowFunction(
      Instruction site, Method callee, Instruction exit, Instruction to) {
    if (!follows(site, to)) {
      return KillAll.v();
    }
    return slot -> slot == Slots.TOP ? Set.of(slot) : Set.of();
  }

  private boolean isDereferenced(Instruction instruction, int slot) {
    OptionalInt operand = instruction.dereferenced();
    return operand.isPresent() && instruction.aliases().of(operand.getAsInt()).contains(slot);
  }

  private static boolean follows(Instruction from, Instruction to) {
    return to.index == from.index + 1;
  }

  /** Reads the answer off the path edges, which spares Heros its second phase. */
  private static final class PathEdges extends IFDSSolver<Instruction, Integer, Method, HerosFlow> {
    PathEdges(Problem problem) {
      super(problem);
    }

    Bits before(Instruction instruction) {
      Bits slots = Bits.EMPTY;
      for (var edge : jumpFn.lookupByTarget(instruction)) {
        slots = edge.getColumnKey().equals(ZERO) ? slots : slots.with(edge.getColumnKey());
      }
      return slots;
    }
  }

  private final class Problem
      extends DefaultIFDSTabulationProblem<Instruction, Integer, Method, HerosFlow> {
    private final int threads;

    Problem(int threads) {
      super(graph);
      this.threads = threads;
    }

    @Override
    public Map<Instruction, Set<Integer>> initialSeeds() {
      Map<Instruction, Set<Integer>> seeds = new LinkedHashMap<>();
      graph.methods().forEach(method -> seeds.put(method.code.get(0), Set.of(ZERO)));
      return seeds;
    }

    @Override
    protected FlowFunctions<Instruction, Integer, Method> createFlowFunctionsFactory() {
      return HerosNulls.this;
    }

    @Override
    protected Integer createZeroValue() {
      return ZERO;
    }

    @Override
    public boolean autoAddZero() {
      return false;
    }

    @Override
    public boolean computeValues() {
      return false;
    }

    @Override
    public int numThreads() {
      return threads;
    }
  }
}
