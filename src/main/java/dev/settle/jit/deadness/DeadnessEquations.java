package dev.settle.jit.deadness;

import dev.settle.dataflow.NumberedAnalysis;
import dev.settle.dataflow.Solver;
import dev.settle.graph.algo.IntGraph;
import dev.settle.jit.deadness.Predicate.Kind;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Deadness as equations over the flat lattice of predicates.
 *
 * <p>TensorFlow does not iterate a loop to a fixpoint. It gives the heads a symbol, sees what comes
 * back, and replaces the symbol, which is not monotone as an update of one variable. So a node in a
 * loop has a variable for each {@link Round}, and a back edge reads the round before. Each nest of
 * loops has one more, its verdict on whether the heads of a frame could share their symbol.
 *
 * <p>Every equation is bottom if what it uses is, and otherwise top if that is, so it is monotone.
 * The equations of a well-formed graph have no cycle, and each is evaluated once.
 */
final class DeadnessEquations implements NumberedAnalysis<Flat<Predicate>> {
  /** The variables are numbered in this order, and the verdicts follow. */
  private enum Round {
    /** The answer. In a loop: {@link #SHARED_RECURRENCES}, or else recurrences of own symbols. */
    FINAL(0),
    /** The heads of one frame have the same symbol. */
    SHARED_SYMBOLS(1),
    /** The heads become recurrences where the round before allows it. */
    SHARED_RECURRENCES(2),
    /** Each head has a symbol of its own. This round stays at bottom if it is not needed. */
    OWN_SYMBOLS(3);

    final int number;

    Round(int number) {
      this.number = number;
    }

    boolean hasSymbols() {
      return this == SHARED_SYMBOLS || this == OWN_SYMBOLS;
    }

    boolean isShared() {
      return this == SHARED_SYMBOLS || this == SHARED_RECURRENCES;
    }

    /** Returns the round that gives this one's heads their symbols. */
    Round symbols() {
      return isShared() ? SHARED_SYMBOLS : OWN_SYMBOLS;
    }
  }

  private static final List<Round> ROUNDS = List.of(Round.values());

  private final SignalGraph graph;
  private final LoopNests loops;
  private final Predicates predicates = new Predicates();
  private final NodeRules rules;
  private final int firstVerdict;
  private final Flat<Predicate> accepted = Flat.of(predicates.constant(true));

  /** The operands of the variable that is being evaluated. */
  private final IntArrayList operands = new IntArrayList();

  private final IntConsumer addOperand = operands::add;

  DeadnessEquations(SignalGraph graph, Solver solver) {
    this.graph = graph;
    loops = new LoopNests(graph, solver);
    rules = new NodeRules(graph, predicates);
    firstVerdict = graph.size() + (ROUNDS.size() - 1) * loops.memberCount();
  }

  /** Returns each node's predicate. One on or after a malformed cycle has a symbol of its own. */
  static List<Predicate> solve(SignalGraph graph, Solver solver) {
    DeadnessEquations equations = new DeadnessEquations(graph, solver);
    IntFunction<Flat<Predicate>> facts = solver.solve(equations);
    List<Predicate> answers = new ArrayList<>(graph.size());
    for (int node = 0; node < graph.size(); node++) {
      Optional<Predicate> answer = facts.apply(node).value();
      answers.add(answer.isPresent() ? answer.get() : equations.rules.alive(node));
    }
    return answers;
  }

  @Override
  public String name() {
    return Deadness.NAME;
  }

  @Override
  public Lattice<Flat<Predicate>> lattice() {
    return Lattices.flat();
  }

  @Override
  public int size() {
    return firstVerdict + loops.count();
  }

  private int variable(int node, Round round) {
    if (round == Round.FINAL) {
      return node;
    }
    return graph.size() + (round.number - 1) * loops.memberCount() + loops.position(node);
  }

  private Round round(int variable) {
    int past = variable - graph.size();
    return past < 0 ? Round.FINAL : ROUNDS.get(1 + past / loops.memberCount());
  }

  private int node(int variable) {
    int past = variable - graph.size();
    return past < 0 ? variable : loops.member(past % loops.memberCount());
  }

  /** Returns the verdict that a variable waits for, or {@link LoopNests#NONE}. */
  private int verdict(int variable) {
    if (loops.count() == 0 || variable >= firstVerdict || round(variable).isShared()) {
      return LoopNests.NONE;
    }
    int nest = loops.nest(node(variable));
    return nest == LoopNests.NONE ? nest : firstVerdict + nest;
  }

  /** Returns whether a node has just a symbol in a round, whatever its inputs are. */
  private boolean isSymbol(int node, Round round) {
    return graph.isLoopHead(node) && (round.hasSymbols() || loops.nest(node) == LoopNests.NONE);
  }

  /** TensorFlow does not come back to a merge in a loop, unless it has a back edge. */
  private boolean keepsFirstValue(int node, Round round) {
    return graph.role(node) == Role.Simple.MERGE
        && !round.hasSymbols()
        && loops.nest(node) != LoopNests.NONE
        && !graph.isLoopHead(node);
  }

  /** Returns the variable that an edge brings to a node in a round. */
  private int read(int source, int node, Round round) {
    int nest = loops.nest(node);
    if (nest == LoopNests.NONE || nest != loops.nest(source) || leavesNest(source)) {
      return source;
    }
    return variable(source, graph.isBackEdge(source, node) ? round.symbols() : round);
  }

  private boolean leavesNest(int member) {
    return graph.role(member) == Role.Simple.EXIT && !loops.frame(member).parent().isLoop();
  }

  /** Lists the variables from which a rule computes a variable. */
  private void listOperands(int variable, IntConsumer to) {
    if (variable >= firstVerdict) {
      for (int head : loops.heads(variable - firstVerdict)) {
        to.accept(variable(head, Round.SHARED_RECURRENCES));
      }
      return;
    }
    int node = node(variable);
    Round round = round(variable);
    if (keepsFirstValue(node, round)) {
      to.accept(variable(node, round.symbols()));
    } else if (!isSymbol(node, round)) {
      IntGraph inputs = graph.inputs();
      for (int edge = inputs.start(node); edge < inputs.end(node); edge++) {
        to.accept(read(inputs.neighbour(edge), node, round));
      }
    }
  }

  @Override
  public void inputs(int variable, IntConsumer to) {
    listOperands(variable, to);
    int verdict = verdict(variable);
    if (verdict != LoopNests.NONE) {
      to.accept(verdict);
      if (variable < graph.size()) {
        to.accept(variable(variable, Round.SHARED_RECURRENCES));
      }
    }
  }

  @Override
  public Flat<Predicate> transfer(int variable, IntFunction<Flat<Predicate>> facts) {
    if (verdict(variable) != LoopNests.NONE) {
      Flat<Predicate> verdict = facts.apply(verdict(variable));
      if (verdict.isBottom() || verdict.isTop()) {
        return verdict;
      }
      if (verdict.equals(accepted)) {
        return variable < graph.size()
            ? facts.apply(variable(variable, Round.SHARED_RECURRENCES))
            : Flat.bottom();
      }
    }
    operands.clear();
    listOperands(variable, addOperand);
    return repeatsItsInputs(variable, facts) ? facts.apply(operands.get(0)) : lift(variable, facts);
  }

  /** Most nodes only hand on the one predicate that all their inputs have. */
  private boolean repeatsItsInputs(int variable, IntFunction<Flat<Predicate>> facts) {
    if (variable >= firstVerdict
        || operands.isEmpty()
        || graph.role(node(variable)) != Role.Simple.ORDINARY) {
      return false;
    }
    Flat<Predicate> first = facts.apply(operands.get(0));
    for (int i = 1; i < operands.size(); i++) {
      if (!first.equals(facts.apply(operands.get(i)))) {
        return false;
      }
    }
    Optional<Predicate> predicate = first.value();
    return predicate.isEmpty() || predicates.isSettled(predicate.get());
  }

  private Flat<Predicate> lift(int variable, IntFunction<Flat<Predicate>> facts) {
    List<Predicate> known = new ArrayList<>(operands.size());
    for (int i = 0; i < operands.size(); i++) {
      Flat<Predicate> fact = facts.apply(operands.get(i));
      if (fact.isBottom()) {
        return fact;
      }
      if (!fact.isTop()) {
        known.add(fact.value().orElseThrow());
      }
    }
    return known.size() < operands.size() ? Flat.top() : Flat.of(evaluate(variable, known));
  }

  private Predicate evaluate(int variable, List<Predicate> known) {
    if (variable >= firstVerdict) {
      return predicates.constant(headsAgree(loops.heads(variable - firstVerdict), known));
    }
    int node = node(variable);
    Round round = round(variable);
    if (keepsFirstValue(node, round)) {
      return known.get(0);
    }
    if (!graph.isLoopHead(node)) {
      return rules.apply(node, known);
    }
    Predicate symbol = rules.alive(round.isShared() ? loops.firstHead(node) : node);
    return isSymbol(node, round) ? symbol : recurrence(node, symbol, known).orElse(symbol);
  }

  private Optional<Predicate> recurrence(int head, Predicate symbol, List<Predicate> inputs) {
    int[] sources = graph.inputs().neighbours(head);
    List<Predicate> entries = new ArrayList<>();
    List<Predicate> backEdges = new ArrayList<>();
    for (int i = 0; i < sources.length; i++) {
      (graph.isBackEdge(sources[i], head) ? backEdges : entries).add(inputs.get(i));
    }
    if (backEdges.size() > 1) {
      return Optional.empty();
    }
    return rules
        .step(symbol, backEdges.get(0))
        .map(step -> predicates.recurrence(predicates.or(entries), step, loops.frame(head)));
  }

  /** Returns whether the heads of each frame became one and the same recurrence. */
  private boolean headsAgree(int[] heads, List<Predicate> found) {
    Map<Frame, Predicate> byFrame = new HashMap<>();
    for (int i = 0; i < heads.length; i++) {
      Predicate own = found.get(i);
      byFrame.putIfAbsent(loops.frame(heads[i]), own);
      if (own.kind() != Kind.RECURRENCE || !own.equals(byFrame.get(loops.frame(heads[i])))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public String describe(int variable) {
    if (variable >= firstVerdict) {
      return "loop nest " + (variable - firstVerdict);
    }
    return graph.names().apply(node(variable));
  }
}
