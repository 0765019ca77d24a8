package dev.settle.placer.fix;

import dev.settle.placer.Diagnostic;
import dev.settle.placer.Journal;
import java.util.List;

/**
 * What the {@link Fixer} did to a model, or why it could not.
 *
 * @param changes the edits in file order. If errors remain, these would cure all the others.
 * @param incurable the errors that no edit to a request or tie ends
 * @param idleMoves the moves that matched no request, which may be slips
 * @param isExhaustive whether every smaller set of edits was tried, which a large model cuts short
 */
public record Repair(
    List<Journal.Entry> changes,
    List<Diagnostic> incurable,
    List<Move> idleMoves,
    boolean isExhaustive) {
  /** Copies the lists. */
  public Repair {
    changes = List.copyOf(changes);
    incurable = List.copyOf(incurable);
    idleMoves = List.copyOf(idleMoves);
  }

  /** Returns whether the model is now sound. If it is not, it is unchanged. */
  public boolean isSound() {
    return incurable.isEmpty();
  }
}
