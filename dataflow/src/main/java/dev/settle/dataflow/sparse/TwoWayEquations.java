package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.LinkTransfer;
import dev.settle.dataflow.Merging;
import dev.settle.dataflow.index.EdgeTerm;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The equations of a two-way analysis: a node has its forward and its backward terms. They are
 * joined, but for the alternatives of a {@link Merging}.
 *
 * @param <T> the type of a fact
 */
class TwoWayEquations<T> extends OpEquations<T> {
  private final Rules<T> rules;
  private final Map<Analysis<?>, OpEquations<?>> others;
  private final LinkTransfer<T> backwardLinks;
  private final @Nullable Merging<T> merging;
  private final Merging.@Nullable Start<?, T> start;
  private boolean isSolvedWithStart;

  TwoWayEquations(
      Rules<T> rules,
      Index index,
      Reachability reach,
      Map<Analysis<?>, OpEquations<?>> others,
      boolean checked) {
    super(rules, index, reach, others, checked);
    this.rules = rules;
    this.others = others;
    this.backwardLinks = analysis().half(Direction.BACKWARD).linkTransfer();
    this.merging = analysis().merging().orElse(null);
    this.start = analysis().merging().flatMap(Merging::start).orElse(null);
  }

  /** Sets up the same equations again, with every fact at bottom. */
  TwoWayEquations(TwoWayEquations<T> model) {
    this(model.rules, model.index(), model.reach(), model.others, false);
  }

  /** The short cut would join what an op reads, which here is all of its operands and results. */
  @Override
  void findPassThroughNodes() {}

  @Override
  void readThrough(PortWatcher watcher) {
    super.readThrough(watcher);
    isSolvedWithStart |= start != null && watcher.watched() == start.other();
  }

  @Override
  protected List<Dependency> dependencies() {
    List<Dependency> all = new ArrayList<>(super.dependencies());
    if (start != null && isSolvedWithStart) {
      IntGraph same =
          IntGraph.of(
              size(),
              0,
              (node, row) -> {
                if (isMerge(node)) {
                  row.add(node);
                }
              });
      all.add(new Dependency(Objects.requireNonNull(others.get(start.other())), same));
    }
    return all;
  }

  @Override
  T along(LinkTransfer<T> forward, EdgeTerm.OverLink link, T fact) {
    if (terms().isBackward(link)) {
      return super.along(backwardLinks, link, fact);
    }
    T carried = super.along(forward, link, fact);
    return start != null && isMerge(link.to()) ? join(carried, known(start, link.to())) : carried;
  }

  @SuppressWarnings("unchecked") // The map pairs each analysis with equations of its own type.
  private <U> T known(Merging.Start<U, T> from, int node) {
    OpEquations<U> other = (OpEquations<U>) Objects.requireNonNull(others.get(from.other()));
    return from.fact().apply(other.get(node));
  }

  private boolean isMerge(int node) {
    Terms forward = index().terms(Direction.FORWARD);
    return index().value(node) != null && forward.end(node) - forward.start(node) > 1;
  }

  @Override
  protected ChangeResult joinInto(Cell<T> cell, int node) {
    Terms terms = terms();
    if (merging == null || terms.withOnlyTransfers(node) || index().value(node) == null) {
      return super.joinInto(cell, node);
    }
    if (!analysis().followsControlEdges() && index().control().get(node)) {
      return ChangeResult.NO_CHANGE;
    }
    T sure = bottom();
    Map<Object, T> choices = new LinkedHashMap<>();
    for (int term = terms.start(node); term < terms.end(node); term++) {
      if (isOpen(term)) {
        T fact = evaluator().factOf(term);
        Optional<Object> choice = choiceOf(term, merging);
        if (choice.isPresent()) {
          choices.merge(choice.get(), fact, merging.common());
        } else {
          sure = join(sure, fact);
        }
      }
    }
    for (T common : choices.values()) {
      sure = join(sure, common);
    }
    return cell.join(sure);
  }

  /** Returns what a term has in common with its alternatives: being forward, or else one use. */
  private Optional<Object> choiceOf(int term, Merging<T> how) {
    Terms terms = terms();
    if (!terms.isEdgeTerm(term)) {
      return Optional.of(
          terms.isBackward(term) ? terms.op(term).input(terms.output(term)) : Direction.FORWARD);
    }
    EdgeTerm edge = terms.edgeTerm(term);
    if (edge instanceof EdgeTerm.OverLink over && !how.isAlternative().test(over.link())) {
      return Optional.empty();
    }
    if (!terms.isBackward(edge)) {
      return Optional.of(Direction.FORWARD);
    }
    if (edge instanceof EdgeTerm.OverLink over && over.link().use().isPresent()) {
      return Optional.of(over.link().use().get());
    }
    if (edge instanceof EdgeTerm.AtBoundary at && at.boundary().use().isPresent()) {
      return Optional.of(at.boundary().use().get());
    }
    return Optional.of(edge.op());
  }
}
