package dev.settle.dataflow.explain;

import dev.settle.dataflow.Chain;
import dev.settle.dataflow.Step;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.index.EdgeTerm;
import dev.settle.dataflow.index.Terms;
import dev.settle.dataflow.sparse.InstanceInputs;
import dev.settle.dataflow.sparse.OpEquations;
import dev.settle.dataflow.sparse.Replay;
import dev.settle.dataflow.sparse.Replay.Gain;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Answers "why" for a two-way analysis. In its finished solution any two neighbours account for
 * each other's facts, so the search needs to know which came first, and takes that from a {@link
 * Replay}. It follows only the gains that the fact cannot do without.
 *
 * @param <T> the type of a fact
 */
final class Derivation<T> implements CauseGraph<T> {
  /** A gain that is needed, and the way on to the value asked about. */
  private record Lead<T>(int gain, @Nullable Chain<T> onward) {}

  private final Replay<T> replay;
  private final Terms terms;

  /** The nodes of this graph are the gains, numbered as they are met. */
  private final List<Gain<T>> met = new ArrayList<>();

  private final ObjectIntHashMap<Gain<T>> numbers = new ObjectIntHashMap<>();

  Derivation(OpEquations<T> solved) {
    this.replay = Replay.of(solved);
    this.terms = replay.terms();
  }

  List<Chain<T>> explain(IntList nodes) {
    Deque<Lead<T>> leads = new ArrayDeque<>();
    targets(nodes).forEach(gain -> leads.add(new Lead<>(gain, null)));
    IntHashSet seen = new IntHashSet();
    List<Chain<T>> chains = new ArrayList<>();
    while (!leads.isEmpty()) {
      Failures.throwIfInterrupted();
      Lead<T> lead = leads.removeFirst();
      if (!seen.add(lead.gain())) {
        continue;
      }
      Chain<T> chain = withStep(lead);
      for (Cause<T> cause : causesOf(lead.gain())) {
        if (cause instanceof Cause.Input<T> input) {
          leads.add(new Lead<>(input.from(), chain));
        } else if (chain != null) {
          chains.add(chain);
        }
      }
    }
    return chains;
  }

  private @Nullable Chain<T> withStep(Lead<T> lead) {
    Gain<T> gain = met.get(lead.gain());
    Value value = valueOf(lead.gain());
    if (value == null) {
      return lead.onward();
    }
    return new Chain<>(new Step<>(terms.op(gain.term()), value, gain.fact()), lead.onward());
  }

  @Override
  public IntList targets(IntList nodesOfEquations) {
    IntArrayList targets = new IntArrayList();
    for (int node : nodesOfEquations.toArray()) {
      List<Gain<T>> gains = replay.gainsBefore(node, Integer.MAX_VALUE);
      dropUnneeded(gains, fact -> replay.lattice().leq(replay.get(node), fact));
      gains.forEach(gain -> targets.add(numberOf(gain)));
    }
    return targets;
  }

  /** The way into a hub, or past a guard, is no step. */
  @Override
  public @Nullable Value valueOf(int number) {
    int node = met.get(number).node();
    return replay.index().sigmas().contains(node) ? null : replay.index().value(node);
  }

  @Override
  public List<Cause<T>> causesOf(int number) {
    Gain<T> gain = met.get(number);
    Op op = valueOf(number) == null ? null : terms.op(gain.term());
    List<Cause<T>> causes = new ArrayList<>();
    for (Gain<T> earlier : gainsBehind(gain)) {
      causes.add(new Cause.Input<>(numberOf(earlier), op, gain.fact(), false, part -> part, false));
    }
    return causes.isEmpty() ? List.of(new Cause.Origin<>(op, gain.fact(), false)) : causes;
  }

  private int numberOf(Gain<T> gain) {
    if (!numbers.containsKey(gain)) {
      numbers.put(gain, met.size());
      met.add(gain);
    }
    return numbers.get(gain);
  }

  private List<Gain<T>> gainsBehind(Gain<T> gain) {
    int term = gain.term();
    if (!terms.isEdgeTerm(term)) {
      InstanceInputs<T> in = replay.evaluator().inputsOf(term);
      int[] nodes = IntStream.range(0, in.portCount()).map(in::node).toArray();
      return causesAmong(
          nodes, gain, facts -> replay.evaluator().transfer(term, in.replacing(facts)));
    }
    if (terms.edgeTerm(term) instanceof EdgeTerm.OverLink link) {
      return causesAmong(
          new int[] {link.from()}, gain, facts -> replay.evaluator().carry(link, facts.get(0)));
    }
    int[] copied = IntStream.of(terms.source(term)).filter(node -> node >= 0).toArray();
    return causesAmong(copied, gain, facts -> facts.get(0));
  }

  /** Returns gains of the inputs from which a term gives its gain, and of which none is spare. */
  private List<Gain<T>> causesAmong(int[] inputs, Gain<T> gain, Function<List<T>, T> term) {
    List<T> facts = new ArrayList<>();
    for (int input : inputs) {
      facts.add(joined(replay.gainsBefore(input, gain.time())));
    }
    List<Gain<T>> causes = new ArrayList<>();
    for (int i = inputs.length - 1; i >= 0; i--) {
      int position = i;
      List<Gain<T>> gains = replay.gainsBefore(inputs[i], gain.time());
      dropUnneeded(
          gains,
          fact -> {
            facts.set(position, fact);
            return replay.lattice().leq(gain.fact(), term.apply(facts));
          });
      facts.set(position, joined(gains));
      causes.addAll(0, gains);
    }
    return causes;
  }

  /** Later gains go first, since they tend to be further from an origin. */
  private void dropUnneeded(List<Gain<T>> gains, Predicate<T> isEnough) {
    for (int i = gains.size() - 1; i >= 0; i--) {
      Gain<T> dropped = gains.remove(i);
      if (!isEnough.test(joined(gains))) {
        gains.add(i, dropped);
      }
    }
  }

  private T joined(List<Gain<T>> gains) {
    return gains.stream().map(Gain::fact).reduce(replay.bottom(), replay::join);
  }
}
