package dev.settle.sharding.cost;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Conversions, dots, reshapes and reductions against what XLA really made of them. */
class PartitionedOpsTest {
  @ParameterizedTest
  @CsvFileSource(resources = "single-ops.tsv", delimiter = '\t')
  void predictsWhatXlaMakes(String mesh, String op, String operands, String result, String made) {
    List<String> arguments = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (String operand : operands.split(" ", -1)) {
      arguments.add("%a" + types.size() + ": " + type(operand) + " ^" + sharding(operand));
      types.add(type(operand));
    }
    if (op.startsWith("reduce")) {
      types.add("tensor<f32>");
    }
    String program =
        """
        func.func @main(ARGUMENTS) -> RESULT {
          %c = stablehlo.constant dense<0.0> : tensor<f32>
          %0 = stablehlo.OP : (TYPES) -> RESULT
          %1 = sdy.sharding_constraint %0 ~SHARDING : RESULT
          return %1 : RESULT
        }
        """
            .replace("ARGUMENTS", String.join(", ", arguments))
            .replace("OP", op)
            .replace("TYPES", String.join(", ", types))
            .replace("SHARDING", sharding(result))
            .replace("RESULT", type(result));
    List<String> predicted = Programs.sorted(Programs.predict(mesh, program));
    assertEquals(made, predicted.isEmpty() ? "-" : String.join(" ", predicted));
  }

  private static String type(String tensor) {
    return "tensor<" + tensor.substring(0, tensor.indexOf('[')) + "xf32>";
  }

  private static String sharding(String tensor) {
    return tensor.substring(tensor.indexOf('['));
  }
}
