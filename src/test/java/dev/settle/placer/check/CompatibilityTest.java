package dev.settle.placer.check;

import static dev.settle.placer.check.Checks.check;
import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompatibilityTest {
  private static final String REMOVED = floats("inverse", "BatchMatrixInverse", "x");

  @Test
  void versionsMustAdmitThisRelease() {
    int own = OpRegistry.GRAPH_DEF_VERSION;

    assertEquals(
        List.of(),
        errors("versions { producer: 9000 bad_consumers: 5 min_consumer: " + own + " }"));
    assertEquals(
        List.of(Code.GRAPH_VERSION), errors("versions { min_consumer: " + (own + 1) + " }"));
    assertEquals(List.of(Code.GRAPH_VERSION), errors("versions { bad_consumers: " + own + " }"));
    assertEquals(List.of(Code.GRAPH_VERSION), errors("versions { producer: -1 }"));
  }

  @Test
  void anOpIsRefusedFromTheVersionThatRemovedIt() {
    assertEquals(List.of(), errors(REMOVED + "versions { producer: 12 }"));
    assertEquals(List.of(Code.REMOVED_OP), errors(REMOVED + "versions { producer: 13 }"));
  }

  @Test
  void aRemovedOpInAFunctionCountsOnlyIfItRuns() {
    String library =
        function("f", "x DT_FLOAT", "inverse:output:0", REMOVED) + "versions { producer: 13 }";

    assertEquals(List.of(), errors(library));
    assertEquals(List.of(Code.REMOVED_OP), errors(call("c", "f", "DT_FLOAT", "x") + library));
  }

  private static List<Code> errors(String text) {
    return check("cpu=1", input("x"), text).problems().stream()
        .filter(Diagnostic::isError)
        .map(Diagnostic::code)
        .toList();
  }
}
