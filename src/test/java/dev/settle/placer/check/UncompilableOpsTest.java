package dev.settle.placer.check;

import static dev.settle.placer.check.Checks.check;
import static dev.settle.placer.check.Checks.headlines;
import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.tensorflow.Model;
import java.util.List;
import org.junit.jupiter.api.Test;

class UncompilableOpsTest {
  private static final String DETERMINANT = floats("det", "MatrixDeterminant", "a");
  private static final String HARD = function("hard", "a DT_FLOAT", "det:output:0", DETERMINANT);

  @Test
  void namesTheOpOfARealExport() {
    assertTrue(firstError("advice/compiled-table").contains("LookupTableFindV2"));
    assertTrue(firstError("check/compiled-cudnn").contains("CudnnRNN"));
  }

  @Test
  void findsAnOpBelowFurtherCalls() {
    assertEquals(
        List.of("error xla-unsupported-op hard/det"),
        compiling("c:output:0", call("c", "hard", "DT_FLOAT", "a")));
  }

  @Test
  void anOpThatIsPrunedOrFoldedNeedsNoKernel() {
    String one = node("one", "Const", "dtype=DT_FLOAT", "value=tensor { dtype: DT_FLOAT }");

    assertEquals(List.of(), compiling("neg:y:0", DETERMINANT, floats("neg", "Neg", "a")));
    assertEquals(
        List.of(), compiling("c:output:0", one, call("c", "hard", "DT_FLOAT", "one:output:0")));
  }

  @Test
  void aStatefulOpIsNeverPruned() {
    String clock = node("clock", "Timestamp");

    assertEquals(
        List.of("error xla-unsupported-op jit/clock"),
        compiling("neg:y:0", clock, floats("neg", "Neg", "a")));
  }

  @Test
  void aStringCannotBePassedIn() {
    String library = function("f", "s DT_STRING, a DT_FLOAT", "neg:y:0", floats("neg", "Neg", "a"));
    String jit = call("jit", "f", "DT_STRING, DT_FLOAT", "s", "x", "_XlaMustCompile=b: true");

    assertEquals(
        List.of("error xla-unsupported-op jit"),
        headlines(
            check("cpu=1", node("s", "Placeholder", "dtype=DT_STRING"), input("x"), jit, library)));
  }

  @Test
  void aModuleRunsOnlyOnItsPlatforms() {
    assertEquals(List.of(), headlines(check("cpu=1", module("CPU"))));
    assertEquals(List.of("error xla-unsupported-op m"), headlines(check("cpu=1", module("CUDA"))));
  }

  private static String module(String platform) {
    return node(
        "m",
        "XlaCallModule",
        "version=i: 9",
        "module=s: ''",
        "Sout=list {}",
        "Tout=list {}",
        "Tin=list {}",
        "platforms=list { s: '" + platform + "' }");
  }

  private static String firstError(String fixture) {
    Diagnostic first =
        check("cpu=1", Model.readLeniently(Corpus.fixture(fixture))).problems().get(0);
    assertTrue(first.isError());
    assertEquals(Code.XLA_UNSUPPORTED_OP, first.code());
    return first.message();
  }

  private static List<String> compiling(String result, String... body) {
    String jit = call("jit", "f", "DT_FLOAT", "x", "_XlaMustCompile=b: true");
    return headlines(
        check("cpu=1", input("x"), jit, function("f", "a DT_FLOAT", result, body), HARD));
  }
}
