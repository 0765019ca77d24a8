package dev.settle.dataflow.index;

import static dev.settle.dataflow.control.Unions.NONE;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Carry;
import dev.settle.graph.flow.FlowEdge.Jump;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Copies;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Control dependence in a dataflow graph, where an op runs if its inputs arrive. A switch controls
 * all that waits for its outputs, up to the op that merges them: one that needs any of its inputs.
 */
final class SwitchControl {
  /** The switches on one predicate within one scope, which all go the same way. */
  private record Choice(Scope parent, Value predicate, int ways) {}

  /** Ops that run under the same outcomes of the same switches. */
  private static final class Scope {
    /** The decisions on which it depends whether these ops run. */
    final int whetherRun;

    /** The choice of which this is one way, or null if the scope is not simply nested. */
    final @Nullable Choice choice;

    final int depth;

    Scope(int whetherRun, @Nullable Choice choice) {
      this.whetherRun = whetherRun;
      this.choice = choice;
      this.depth = choice == null ? 0 : choice.parent().depth + 1;
    }

    boolean isWithin(Scope outer) {
      Scope scope = this;
      while (scope.depth > outer.depth && scope.choice != null) {
        scope = scope.choice.parent();
      }
      return scope == outer;
    }
  }

  private record Outcomes(int decision, List<Scope> scopes) {}

  private final Index index;
  private final ControlTerms control;
  private final CallContext context;
  private final Block block;
  private final int blockControl;
  private final Scope outermost = new Scope(NONE, null);
  private final Map<Choice, Outcomes> choices = new HashMap<>();

  /** A value that is used before its op is added, as over a back edge, has a stand-in till then. */
  private final Map<Value, Scope> scopes = new HashMap<>();

  private final Map<Scope, Integer> withBlockControl = new HashMap<>();

  private SwitchControl(
      Index index, ControlTerms control, CallContext context, Block block, int blockControl) {
    this.index = index;
    this.control = control;
    this.context = context;
    this.block = block;
    this.blockControl = blockControl;
  }

  /** Returns nothing for a block that holds no switch. */
  static Optional<SwitchControl> of(
      Index index, ControlTerms control, CallContext context, Block block, int blockControl) {
    for (Op op : block) {
      if (op.has(Trait.SWITCH)) {
        return Optional.of(new SwitchControl(index, control, context, block, blockControl));
      }
    }
    return Optional.empty();
  }

  /** Adds the next op of the block, and returns the decisions that control it. */
  int add(Op op) {
    Optional<Flow.Declared> flow = index.flows().declaredBy(op);
    Scope scope = scopeOf(op, flow);
    List<Jump> jumps = flow.map(Flow::jumps).orElse(List.of());
    Map<Value, Scope> outputs = op.has(Trait.SWITCH) ? split(op, jumps, scope) : Map.of();
    for (Value result : op.results()) {
      Scope own = outputs.getOrDefault(result, scope);
      Scope standIn = scopes.put(result, own);
      if (standIn != null) {
        control.include(own.whetherRun, standIn.whetherRun);
      }
    }
    // The terminator hands on what it has.
    Scope waited = op.next().isPresent() ? scope : outermost;
    return withBlockControl.computeIfAbsent(
        waited, it -> control.union(blockControl, it.whetherRun));
  }

  private Scope scopeOf(Op op, Optional<Flow.Declared> flow) {
    List<Use> alternatives = flow.flatMap(Flow.Declared::sufficientInputs).orElse(List.of());
    if (!alternatives.isEmpty()) {
      return merge(op, scopesOf(alternatives));
    }
    List<Use> awaited = new ArrayList<>(IndexBuilder.operandsAndCaptures(op));
    for (Jump jump : flow.map(Flow::jumps).orElse(List.of())) {
      // The source of a back edge waits for what its sink does.
      if (jump.source() != op && jump.source().block() == block) {
        jump.source().inputs().stream()
            .filter(it -> it.value().owner() != op)
            .forEach(awaited::add);
      }
    }
    Set<Scope> all = scopesOf(awaited);
    all.remove(outermost);
    Scope deepest = all.stream().max(Comparator.comparingInt(it -> it.depth)).orElse(outermost);
    return all.stream().allMatch(deepest::isWithin) ? deepest : underAll(all);
  }

  private Set<Scope> scopesOf(List<Use> inputs) {
    Set<Scope> found = new LinkedHashSet<>();
    for (Use input : inputs) {
      Value value = input.value();
      boolean isMadeHere = value instanceof Value.Result && value.owner().block() == block;
      found.add(
          isMadeHere
              ? scopes.computeIfAbsent(value, later -> new Scope(control.newNode(), null))
              : outermost);
    }
    return found;
  }

  private Scope underAll(Set<Scope> all) {
    IntArrayList parts = new IntArrayList();
    all.forEach(scope -> parts.add(scope.whetherRun));
    return new Scope(control.union(parts), null);
  }

  /** Returns the scope of each output of a switch. */
  private Map<Value, Scope> split(Op op, List<Jump> jumps, Scope scope) {
    Map<Value, Scope> outputs = new HashMap<>();
    for (int way = 0; way < jumps.size(); way++) {
      if (jumps.get(way).guard() instanceof Guard.Test test) {
        Choice choice = new Choice(scope, Copies.origin(test.value()), jumps.size());
        Outcomes outcomes = choices.computeIfAbsent(choice, it -> outcomes(it, op, test.value()));
        for (Carry carry : jumps.get(way).carries()) {
          outputs.put(carry.target(), outcomes.scopes().get(way));
        }
      }
    }
    return outputs;
  }

  private Outcomes outcomes(Choice choice, Op first, Value predicate) {
    // Any other switch of this choice may be the one that is reached, so the block stands for all.
    int decision = control.decideIn(context, block, first, context.node(predicate));
    int whetherRun = control.union(choice.parent().whetherRun, decision);
    List<Scope> ways = new ArrayList<>();
    for (int way = 0; way < choice.ways(); way++) {
      ways.add(new Scope(whetherRun, choice));
    }
    return new Outcomes(decision, ways);
  }

  /** A merge of all the ways of one choice ends it. Any other stays under all of its inputs. */
  private Scope merge(Op op, Set<Scope> inputs) {
    Choice choice = inputs.iterator().next().choice;
    Outcomes outcomes = choices.get(choice);
    Scope merged;
    int decisions;
    if (choice != null && outcomes != null && inputs.equals(Set.copyOf(outcomes.scopes()))) {
      merged = choice.parent();
      decisions = outcomes.decision();
    } else {
      merged = underAll(inputs);
      decisions = merged.whetherRun;
    }
    op.results().forEach(result -> control.affect(decisions, context, result));
    return merged;
  }
}
