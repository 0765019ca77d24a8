package dev.settle.dataflow.analyses;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Example;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Folds one op for each row of a table. A number after the op's name is its predicate. An operand
 * is a constant, {@code ?} with a type, or the {@code same} value as the one before. The {@code
 * arith} answers are those of {@code mlir-opt --sccp} in MLIR 21.1.8.
 */
class FoldsTest {
  @ParameterizedTest
  @ValueSource(strings = {"arith-folds.tsv", "tensor-folds.tsv"})
  void givesTheConstantsInTheTable(String table) throws IOException {
    for (String row : AnalysesTest.resource(table).lines().skip(1).toList()) {
      String[] columns = row.split("\t", -1);
      Example example = Example.of(program(columns[0], columns[1], columns[2]));
      Solution solution = new Solver().checked().solve(example.graph(), Constants.ANALYSIS);
      assertEquals(
          columns[3],
          Example.show(
              solution, Constants.ANALYSIS, example.graph().body().last().orElseThrow().results()),
          row);
    }
  }

  private static String program(String op, String operands, String resultTypes) {
    StringBuilder text = new StringBuilder();
    List<String> names = new ArrayList<>();
    List<String> types = new ArrayList<>();
    String name = "";
    String type = "";
    for (String operand : operands.split(", ", -1)) {
      if (!operand.equals("same")) {
        name = "%in" + names.size();
        type = operand.contains(" : ") ? operand.substring(operand.indexOf(" : ") + 3) : "i1";
        text.append(
            operand.startsWith("?")
                ? "%s = \"t.op\"() : () -> %s\n".formatted(name, type)
                : "%s = arith.constant %s\n".formatted(name, operand));
      }
      names.add(name);
      types.add(type);
    }
    String[] words = op.split(" ", -1);
    return text
        + "\"%s\"(%s) {%s} : (%s) -> (%s)"
            .formatted(
                words[0],
                String.join(", ", names),
                words.length > 1 ? "predicate = " + words[1] : "",
                String.join(", ", types),
                resultTypes);
  }
}
