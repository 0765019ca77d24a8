package dev.settle.placer.check;

import static dev.settle.placer.check.Checks.check;
import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Edit.DropColocation;
import dev.settle.placer.Edit.SetDevice;
import dev.settle.tensorflow.usage.Purpose;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the Placer never meets gets a warning, once for each cause. */
class UnplacedTest {
  private static Diagnostic onlyWarning(Check check, Code code) {
    assertFalse(check.hasErrors());
    assertEquals(List.of(code), check.problems().stream().map(Diagnostic::code).toList());
    return check.problems().get(0);
  }

  @Test
  void aFunctionThatNothingCallsAsksForAnAbsentDevice() {
    String spare =
        function(
            "spare",
            "a DT_FLOAT",
            "third:y:0",
            floats("first", "Neg", "a", "/gpu:0"),
            floats("second", "Neg", "first:y:0", "/cpu:0"),
            floats("third", "Neg", "second:y:0", "/gpu:0"));

    Diagnostic warning = onlyWarning(check("cpu=1", input("x"), spare), Code.REQUEST_DROPPED);

    assertEquals(Purpose.SPARE, warning.purpose());
    assertEquals(
        List.of(new SetDevice("spare", "first", ""), new SetDevice("spare", "third", "")),
        warning.fix().edits());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTieToNoNodeIsReportedOnceWhetherOrNotTheFunctionIsCompiled(boolean isCompiled) {
    Check check =
        check(
            "cpu=1",
            input("x"),
            call("c", "f", "DT_FLOAT", "x", "_XlaMustCompile=b: " + isCompiled),
            function("f", "a DT_FLOAT", "neg:y:0", floats("neg", "Neg", "a", "@gone")));

    assertEquals(
        List.of(new DropColocation("f", "neg", "gone")),
        onlyWarning(check, Code.DANGLING_COLOCATION).fix().edits());
  }
}
