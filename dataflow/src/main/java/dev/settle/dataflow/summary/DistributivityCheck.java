package dev.settle.dataflow.summary;

import dev.settle.dataflow.SolverException;
import dev.settle.dataflow.engine.Failures;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Tests that each term makes the same of its inputs as of their atoms, one at a time. The
 * tabulation only ever does the latter, so it would silently miss what a term makes of two
 * together. The inputs tried are the facts of the solution, and top.
 */
final class DistributivityCheck<T> {
  private final TableEquations<T> equations;
  private final TermFunctions<T> functions;
  private final Lattice<T> lattice;

  DistributivityCheck(TableEquations<T> equations) {
    this.equations = equations;
    this.functions = equations.functions();
    this.lattice = equations.facts();
  }

  void run() {
    for (int term = 0; term < equations.graph().termCount(); term++) {
      Failures.throwIfInterrupted();
      if (!functions.isJoin(term)) {
        check(term, equations::total);
        check(term, node -> lattice.top());
      }
    }
  }

  private void check(int term, IntFunction<T> inputs) {
    IntArrayList asked = new IntArrayList();
    T whole =
        functions.apply(
            term,
            node -> {
              asked.add(node);
              return inputs.apply(node);
            });
    T byAtoms =
        functions.apply(
            term,
            node -> {
              asked.add(node);
              return lattice.bottom();
            });
    IntList reads = asked.distinct();
    List<String> shown = new ArrayList<>();
    for (int read : reads.toArray()) {
      for (T atom : atomsOf(inputs.apply(read))) {
        byAtoms =
            lattice.join(
                byAtoms, functions.apply(term, node -> node == read ? atom : lattice.bottom()));
      }
    }
    if (!whole.equals(byAtoms)) {
      reads.forEach(read -> shown.add(functions.print(inputs.apply(read))));
      throw failure(
          "%s does not distribute at %s: the inputs %s gave %s, but their parts, one at a time, gave %s"
              .formatted(
                  equations.name(),
                  functions.describe(term),
                  Failures.brief(shown.toString()),
                  print(whole),
                  print(byAtoms)));
    }
  }

  private List<T> atomsOf(T fact) {
    List<T> atoms = lattice.atoms(fact);
    T joined = atoms.stream().reduce(lattice.bottom(), lattice::join);
    if (!joined.equals(fact)) {
      throw failure(
          "the lattice of %s splits %s into atoms whose join is %s"
              .formatted(equations.name(), print(fact), print(joined)));
    }
    return atoms;
  }

  private String print(T fact) {
    return Failures.brief(functions.print(fact));
  }

  private static SolverException failure(String message) {
    return new SolverException(SolverException.Kind.NOT_DISTRIBUTIVE, message);
  }
}
