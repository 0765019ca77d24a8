package dev.settle.placer.check;

import static dev.settle.placer.check.Checks.chain;
import static dev.settle.placer.check.Checks.check;
import static dev.settle.placer.check.Checks.headlines;
import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static dev.settle.tensorflow.Models.variable;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.placer.Diagnostic;
import dev.settle.placer.Edit.SetDevice;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompiledCallTest {
  private static final String COMPILED = "_XlaMustCompile=b: true";
  private static final String READER =
      function(
          "reader",
          "v DT_RESOURCE",
          "read:value:0",
          node("read", "ReadVariableOp", "v", "dtype=DT_FLOAT"));

  @Test
  void tracesAVariableThroughIdentitiesAndCallsOnBothSidesOfTheCompiledCall() {
    Check check =
        check(
            "cpu=2",
            variable("w", "/cpu:1"),
            node("alias", "Identity", "w", "T=DT_RESOURCE"),
            call("outer", "outer_f", "DT_RESOURCE", "alias"),
            function(
                "outer_f",
                "v DT_RESOURCE",
                "jit:output:0",
                call("jit", "jit_f", "DT_RESOURCE", "v", COMPILED, "/cpu:0")),
            function(
                "jit_f",
                "v DT_RESOURCE",
                "inner:output:0",
                node("same", "Identity", "v", "T=DT_RESOURCE"),
                call("inner", "reader", "DT_RESOURCE", "same:output:0")),
            READER);

    Diagnostic error = check.problems().get(0);
    assertEquals(List.of("error xla-remote-variable outer/jit"), headlines(check));
    assertEquals(List.of("outer/jit", "w", "outer/jit", "outer/jit/inner/read"), chain(error));
    assertEquals(List.of(new SetDevice("outer_f", "jit", "/device:CPU:1")), error.fix().edits());
  }

  @Test
  void aHandleIsWhereItsOwnNodeIsEvenIfAnotherHasTheSameSharedName() {
    String[] handle = {"dtype=DT_FLOAT", "shape=shape {}", "shared_name=s: 'w'"};
    Check check =
        check(
            "cpu=2",
            variable("anchor", "/cpu:1"),
            node("here", "VarHandleOp", handle),
            node("there", "VarHandleOp", handle[0], handle[1], handle[2], "@anchor"),
            call("right", "reader", "DT_RESOURCE", "here", COMPILED, "/cpu:0"),
            call("wrong", "reader", "DT_RESOURCE", "there", COMPILED, "/cpu:0"),
            READER);

    assertEquals(List.of("error xla-remote-variable wrong"), headlines(check));
  }

  @Test
  void keepsTheCallersOfOneFunctionApart() {
    Check check =
        check(
            "cpu=2",
            variable("v0", "/cpu:0"),
            variable("v1", "/cpu:1"),
            call("right0", "wrapper", "DT_RESOURCE", "v0", "/cpu:0"),
            call("right1", "wrapper", "DT_RESOURCE", "v1", "/cpu:1"),
            call("wrong", "wrapper", "DT_RESOURCE", "v1", "/cpu:0"),
            function(
                "wrapper",
                "v DT_RESOURCE",
                "jit:output:0",
                call("jit", "reader", "DT_RESOURCE", "v", COMPILED)),
            READER);

    assertEquals(List.of("error xla-remote-variable wrong/jit"), headlines(check));
  }

  @Test
  void findsEachOfManyCallsThatShareAFunction() {
    List<String> pieces = new ArrayList<>(List.of(READER));
    for (int i = 0; i < 100; i++) {
      pieces.add(variable("v" + i, "/cpu:" + i % 2));
      pieces.add(call("jit" + i, "reader", "DT_RESOURCE", "v" + i, COMPILED, "/cpu:0"));
    }
    List<Diagnostic> errors = check("cpu=2", pieces.toArray(new String[0])).problems();

    assertEquals(50, errors.size());
    assertEquals(List.of("jit99", "v99", "jit99", "jit99/read"), chain(errors.get(49)));
  }

  @Test
  void keepsCallersApartHoweverManyAndHoweverDeep() {
    List<String> pieces = new ArrayList<>(List.of(READER));
    String jit = call("jit", "reader", "DT_RESOURCE", "v", COMPILED);
    pieces.add(function("level0", "v DT_RESOURCE", "jit:output:0", jit));
    for (int depth = 1; depth <= 8; depth++) {
      String inner = call("c", "level" + (depth - 1), "DT_RESOURCE", "v");
      pieces.add(function("level" + depth, "v DT_RESOURCE", "c:output:0", inner));
    }
    for (int i = 0; i < 40; i++) {
      pieces.add(variable("v" + i, "/cpu:" + i % 2));
      pieces.add(
          call("call" + i, "level8", "DT_RESOURCE", "v" + i, i == 7 ? "/cpu:0" : "/cpu:" + i % 2));
    }
    Check check = check("cpu=2", pieces.toArray(new String[0]));

    assertEquals(
        List.of("error xla-remote-variable call7/" + "c/".repeat(8) + "jit"), headlines(check));
    assertEquals("v7", chain(check.problems().get(0)).get(1));
  }

  @Test
  void matchesAReturnedHandleWithItsOwnCall() {
    String same = node("same", "Identity", "v", "T=DT_RESOURCE");
    String givesHandle = "Tout=list { type: DT_RESOURCE }";
    String[] pass = {"f=func { name: 'pass' }", "Tin=list { type: DT_RESOURCE }", givesHandle};
    List<String> pieces = new ArrayList<>(List.of(READER));
    pieces.add(
        function("pass", "v DT_RESOURCE", "same:output:0", same)
            .replace("DT_FLOAT", "DT_RESOURCE"));
    for (int i = 0; i < 40; i++) {
      pieces.add(variable("v" + i, i == 7 ? "/cpu:1" : "/cpu:0"));
      pieces.add(node("h" + i, "StatefulPartitionedCall", "v" + i, pass[0], pass[1], pass[2]));
      pieces.add(call("jit" + i, "reader", "DT_RESOURCE", "h" + i, COMPILED, "/cpu:0"));
    }

    assertEquals(
        List.of("error xla-remote-variable jit7"),
        headlines(check("cpu=2", pieces.toArray(new String[0]))));
  }

  @Test
  void aHandleThatIsFedInMayBeAnywhere() {
    String fed = node("fed", "Placeholder", "dtype=DT_RESOURCE", "/cpu:1");

    assertEquals(
        List.of(),
        headlines(
            check(
                "cpu=2",
                fed,
                call("jit", "reader", "DT_RESOURCE", "fed", COMPILED, "/cpu:0"),
                READER)));
  }

  @Test
  void opsOnTwoDevicesOfOneTypeAreAWarningThatSparesTheOneWithTheCall() {
    Check check = twoOps("cpu=1,gpu=2", "/gpu:1", "/gpu:0");

    assertEquals(List.of("warning xla-no-single-device jit"), headlines(check));
    assertEquals(List.of(new SetDevice("f", "first", "")), check.problems().get(0).fix().edits());
  }

  @Test
  void requestsThatLeaveXlaOneDeviceAreAtMostAWarning() {
    List<String> overridden = List.of("warning request-overridden jit");

    assertEquals(List.of(), headlines(twoOps("cpu=1,gpu=2", "/gpu:0", "/device:GPU:*")));
    assertEquals(overridden, headlines(twoOps("cpu=1,gpu=2", "/gpu:0", "/cpu:0")));
    assertEquals(overridden, headlines(twoOps("cpu=1,gpu=2", "/gpu:1", "/gpu:1")));
    assertEquals(
        List.of("warning request-dropped jit"),
        headlines(twoOps("cpu=1,gpu=1", "/gpu:2", "/gpu:3")));
  }

  @Test
  void aMalformedRequestIsAnErrorUnlessInliningOverwritesIt() {
    assertEquals(
        List.of("warning malformed-device jit"),
        headlines(twoOps("cpu=1,gpu=1", "/gpu:0", "/gpu")));
    assertEquals(
        List.of("error malformed-device jit"), headlines(twoOps("cpu=1,gpu=1", "/gpu", "/gpu:0")));
  }

  /** Checks a call on the first GPU, whose second op is in a further function. */
  private static Check twoOps(String devices, String first, String second) {
    return check(
        devices,
        input("x"),
        call("jit", "f", "DT_FLOAT", "x", COMPILED, "/gpu:0"),
        function(
            "f",
            "a DT_FLOAT",
            "inner:output:0",
            floats("first", "Neg", "a", first),
            call("inner", "g", "DT_FLOAT", "first:y:0")),
        function("g", "a DT_FLOAT", "second:y:0", floats("second", "Neg", "a", second)));
  }
}
