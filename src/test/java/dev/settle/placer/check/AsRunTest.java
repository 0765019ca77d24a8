package dev.settle.placer.check;

import static dev.settle.placer.check.Checks.check;
import static dev.settle.placer.check.Checks.headlines;
import static dev.settle.tensorflow.Models.attribute;
import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.placer.Cluster;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.PlacerOptions;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Models;
import dev.settle.tensorflow.usage.Purpose;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A body is an error exactly if a default Session refuses it, as bench/check measures. */
class AsRunTest {
  private static final String ON_GPU = floats("neg", "Neg", "a", "/gpu:0");
  private static final String CONFIGURED_SOFT = "config_proto=s: '8\\001'";
  private static final String NO_INLINE = attribute("_noinline", "b: true");
  private static final List<String> DROPPED = List.of("warning request-dropped c/neg");
  private static final List<String> REFUSED = List.of("error no-such-device c/neg");

  @Test
  void grapplerPlacesWhatItInlinesSoftly() {
    assertEquals(DROPPED, headlines(check("cpu=1", calling(ON_GPU))));
  }

  @Test
  void softPlacementExcusesNoAbsentJob() {
    assertEquals(REFUSED, headlines(check("cpu=1", calling(floats("neg", "Neg", "a", "/job:ps")))));
  }

  @Test
  void aCallThatStaysFollowsTheSessionAndNotItsOwnConfiguration() {
    Model variant = calling(ON_GPU, attribute("api_implements", "s: 'lstm'"));
    PlacerOptions soft = PlacerOptions.DEFAULT.withSoft(true);

    assertEquals(REFUSED, headlines(check("cpu=1", calling(ON_GPU, NO_INLINE))));
    assertEquals(REFUSED, headlines(check("cpu=1", variant)));
    assertEquals(DROPPED, headlines(Check.run(variant, Cluster.parse("cpu=1"), soft)));
  }

  @Test
  void aStatefulCallWithinKeepsACallWhoseResultIsOnlyRead() {
    String outer =
        function(
            "f",
            "a DT_FLOAT",
            "inner:output:0",
            call("inner", "g", "DT_FLOAT", "a"),
            "control_ret { key: 'inner' value: 'inner' }");
    String library = outer + function("g", "a DT_FLOAT", "neg:y:0", ON_GPU);
    String start = input("x") + input("y") + call("c", "f", "DT_FLOAT", "x", CONFIGURED_SOFT);

    assertEquals(
        List.of("error no-such-device c/inner/neg"),
        headlines(check("cpu=1", start, floats("z", "Neg", "c"), library)));
    assertFalse(check("cpu=1", start, floats("z", "Neg", "c", "^c"), library).hasErrors());
  }

  @Test
  void grapplerLeavesATinyGraphAlone() {
    String library = function("f", "a DT_FLOAT", "neg:y:0", ON_GPU);

    assertEquals(
        REFUSED, headlines(check("cpu=1", input("x"), call("c", "f", "DT_FLOAT", "x"), library)));
  }

  @Test
  void aNodeThatIsPrunedFromItsFunctionIsNoError() {
    Model model = calling(floats("neg", "Neg", "a"), floats("dead", "Neg", "a", "/job:ps"));

    assertEquals(List.of("warning no-such-device c/dead"), headlines(check("cpu=1", model)));
  }

  @Test
  void aBodyIsAnErrorOnlyIfLoadingOrASignatureRunsIt() {
    assertTrue(check("cpu=1", metaGraph(signature("c:0"))).hasErrors());
    assertTrue(check("cpu=1", metaGraph("")).hasErrors());
    assertTrue(
        check("cpu=1", metaGraph(signature("y:0") + "saver_def { restore_op_name: 'c' }"))
            .hasErrors());

    Check saving =
        check(
            "cpu=1",
            metaGraph(
                signature("y:0") + "saver_def { restore_op_name: 'y' save_tensor_name: 'c:0' }"));
    assertEquals(List.of("warning no-such-device c/neg"), headlines(saving));
    assertEquals(Purpose.SAVING, saving.problems().get(0).purpose());
  }

  @Test
  void aSignatureThatNamesNoNodeIsAnError() {
    assertEquals(
        "error missing-input gone",
        headlines(check("cpu=1", metaGraph(signature("gone:0")))).get(0));
  }

  @Test
  void whatConcernsOnlyCheckpointsIsMarkedAndComesLast() {
    Model model = Model.readLeniently(Corpus.fixture("advice/no-requests"));
    List<Diagnostic> all = check("cpu=1,gpu=1", model).diagnostics();
    List<Diagnostic> last = all.stream().dropWhile(one -> !one.purpose().isCheckpoint()).toList();

    assertFalse(last.isEmpty());
    for (Diagnostic finding : last) {
      assertTrue(
          finding.message().matches(".* concerns only (saving|restoring)\\."), finding.message());
      assertTrue(
          finding.severity() != Diagnostic.Severity.NOTE
              || finding.fix().text().startsWith("None is needed"));
    }
  }

  @Test
  void aRequestsCopyComesBeforeAWarningOnRestoring() {
    String names = node("names", "Placeholder", "dtype=DT_STRING");
    String restore =
        node(
            "restore",
            "RestoreV2",
            "names",
            "names",
            "names",
            "dtypes=list { type: DT_FLOAT }",
            "/gpu:0");
    Model model =
        Models.of(names, restore, input("x", "/cpu:0"), floats("y", "Neg", "x", "/gpu:0"));
    Check check =
        Check.run(model, Cluster.parse("cpu=1,gpu=1"), PlacerOptions.DEFAULT.withSoft(true));

    assertEquals(
        List.of(Code.DEVICE_COPY, Code.REQUEST_DROPPED),
        check.diagnostics().stream().map(Diagnostic::code).toList());
  }

  private static Model calling(String... body) {
    return Models.of(
        input("x"),
        call("c", "f", "DT_FLOAT", "x", CONFIGURED_SOFT),
        floats("y", "Neg", "c"),
        floats("z", "Neg", "y"),
        function("f", "a DT_FLOAT", "neg:y:0", body));
  }

  private static String signature(String output) {
    return "signature_def { key: 's' value { outputs { key: 'o' value { name: '"
        + output
        + "' } } } }";
  }

  private static Model metaGraph(String fields) {
    String library = function("f", "a DT_FLOAT", "neg:y:0", floats("neg", "Neg", "a", "/job:ps"));
    return Models.of(
        "graph_def {",
        input("x"),
        floats("y", "Neg", "x"),
        call("c", "f", "DT_FLOAT", "x"),
        library,
        "}",
        fields);
  }
}
