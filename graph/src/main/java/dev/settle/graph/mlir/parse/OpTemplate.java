package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attributes;
import dev.settle.graph.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the text of an op says, but for which values and blocks it names.
 *
 * @param successors the place of each successor's label, counted like an operand's
 * @param properties the {@code <{...}>} of an op that no dialect defines
 * @param isChecked whether the verifier has rules for the op
 * @param isTolerated whether the op stays if it breaks one
 */
@SuppressWarnings("ArrayRecordComponent") // Templates are never compared.
record OpTemplate(
    String name,
    Operand[] operands,
    int[] successors,
    List<Type> resultTypes,
    Attributes attributes,
    @Nullable Attributes properties,
    boolean isCustom,
    boolean isChecked,
    boolean isTolerated) {
  /** An operand, whose name is at {@code place} among those that the text has, counting from 0. */
  record Operand(int place, Type type) {}

  static OpTemplate of(Draft draft, Operand[] operands, int[] successors) {
    return new OpTemplate(
        draft.name,
        operands,
        successors,
        List.copyOf(draft.resultTypes),
        draft.attributes,
        draft.properties,
        draft.custom,
        draft.known,
        draft.isTolerated);
  }
}
