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
import dev.settle.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.primitive.IntList;
import org.jspecify.annotations.Nullable;

/**
 * Answers "why" for a two-way analysis. In its finished solution any two neighbours account for
 * each other's facts, so the search needs to know which came first, and takes that from a {@link
 * Replay}. It follows only the gains that the fact cannot do without.
 *
 * @param <T> the type of a fact
 */
final class Derivation<T> {
  /** A gain that is needed, and the way on to the value asked about. */
  private record Lead<T>(Gain<T> gain, @Nullable Chain<T> onward) {}

  private final Replay<T> replay;
  private final Terms terms;
  private final Deque<Lead<T>> leads = new ArrayDeque<>();
  private final Set<Gain<T>> seen = new HashSet<>();

  Derivation(OpEquations<T> solved) {
    this.replay = Replay.of(solved);
    this.terms = replay.terms();
  }

  List<Chain<T>> explain(IntList targets) {
    for (int target : targets.toArray()) {
      List<Gain<T>> gains = replay.gainsBefore(target, Integer.MAX_VALUE);
      dropUnneeded(gains, fact -> replay.lattice().leq(replay.get(target), fact));
      follow(gains, null);
    }
    List<Chain<T>> chains = new ArrayList<>();
    while (!leads.isEmpty()) {
      Failures.throwIfInterrupted();
      Lead<T> lead = leads.removeFirst();
      Chain<T> chain = withStep(lead);
      List<Gain<T>> causes = causesOf(lead.gain());
      if (causes.isEmpty() && chain != null) {
        chains.add(chain);
      }
      follow(causes, chain);
    }
    return chains;
  }

  private void follow(List<Gain<T>> gains, @Nullable Chain<T> onward) {
    gains.stream().filter(seen::add).forEach(gain -> leads.add(new Lead<>(gain, onward)));
  }

  /** The way into a hub, or past a guard, is no step. */
  private @Nullable Chain<T> withStep(Lead<T> lead) {
    Gain<T> gain = lead.gain();
    Value value = replay.index().value(gain.node());
    if (value == null || replay.index().sigmas().contains(gain.node())) {
      return lead.onward();
    }
    return new Chain<>(new Step<>(terms.op(gain.term()), value, gain.fact()), lead.onward());
  }

  private List<Gain<T>> causesOf(Gain<T> gain) {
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
