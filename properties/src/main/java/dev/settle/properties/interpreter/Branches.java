package dev.settle.properties.interpreter;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import java.util.List;

/** Where the branches of {@code cf} go. */
final class Branches {
  record Jump(Block target, List<Long> arguments) {}

  private Branches() {}

  static Jump follow(Op branch, List<Long> operands) {
    int way = way(branch, operands);
    int start = branch.is("cf.br") ? 0 : 1;
    for (Block skipped : branch.successors().subList(0, way)) {
      start += skipped.arguments().size();
    }
    return new Jump(branch.successors().get(way), operands.subList(start, operands.size()));
  }

  private static int way(Op branch, List<Long> operands) {
    return switch (branch.name()) {
      case "cf.br" -> 0;
      case "cf.cond_br" -> operands.get(0) != 0 ? 0 : 1;
      case "cf.switch" ->
          1
              + branch
                  .attributes()
                  .get("case_values", Attribute.Dense.class)
                  .map(cases -> cases.integers().indexOf(operands.get(0)))
                  .orElse(-1);
      default -> throw Execution.unknown(branch);
    };
  }
}
