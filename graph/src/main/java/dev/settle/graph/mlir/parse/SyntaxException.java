package dev.settle.graph.mlir.parse;

import dev.settle.graph.InputException;
import dev.settle.graph.Location;

/** Says that text does not have the form that Settle knows, though another version of MLIR may. */
final class SyntaxException extends InputException {
  private static final long serialVersionUID = 1L;

  private final transient Location.Position position;
  private final String problem;

  SyntaxException(Location.Position position, String problem) {
    super(position, problem);
    this.position = position;
    this.problem = problem;
  }

  /** Returns this error with the name of the op whose custom form has it, and the two ways on. */
  InputException inCustomForm(String opName) {
    String op = Source.quote(opName);
    String where = problem.contains(op) ? "" : ", in " + op;
    return new InputException(
        position,
        problem
            + where
            + "; print the module in generic form, as with 'mlir-opt --mlir-print-op-generic',"
            + " or give the op's definition with '--dialect FILE.json'",
        this);
  }
}
