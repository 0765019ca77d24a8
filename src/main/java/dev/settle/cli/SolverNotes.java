package dev.settle.cli;

import dev.settle.dataflow.OpAnalysis;
import dev.settle.facts.FactTable;
import dev.settle.io.Escapes;
import dev.settle.jit.deadness.Deadness;
import java.util.ArrayList;
import java.util.List;

/** Says where a solve was less precise than the user may expect. */
final class SolverNotes {
  private SolverNotes() {}

  /**
   * Returns the notes on a table's solution.
   *
   * @param allContexts whether the user asked for calls to be matched at any depth
   * @param hasMemory whether an analysis of memory was solved
   */
  static List<String> of(FactTable table, boolean allContexts, boolean hasMemory) {
    List<String> notes = new ArrayList<>();
    if (!table.solution().opsOfUnknownFlow().isEmpty()) {
      notes.add(
          "the flow of these ops is unknown, so whatever enters one may come out anywhere: "
              + Escapes.terminal(String.join(", ", table.solution().opsOfUnknownFlow())));
    }
    List<String> unmatched =
        table.analyses().stream()
            .filter(one -> !table.solution().matchesCalls(one))
            .map(OpAnalysis::name)
            .filter(name -> !name.equals(Deadness.NAME))
            .toList();
    if (allContexts && !unmatched.isEmpty()) {
      notes.add(
          "these analyses do not distribute, so they join the callers of each function, as with --context 0: "
              + String.join(", ", unmatched));
    }
    if (allContexts && hasMemory) {
      notes.add("the analyses of memory join each function's callers; give --context N");
    }
    return notes;
  }
}
