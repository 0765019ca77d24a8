package dev.settle.passes.builtin.variables;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.passes.builtin.Optimised;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResourceDeviceInferenceTest {
  private static Optimised run(String text) {
    return Optimised.by("tf-resource-device-inference", text);
  }

  @Test
  void aConflictIsWhereTensorFlowMeetsItAndShowsBothChains() {
    Optimised result =
        run(
            """

            func.func private @use(%w: !R {tf.device = "B"}) { return }
            func.func @main(%u: !R {tf.device = "A"}) {
              func.call @use(%u) : (!R) -> ()
              return
            }
            """);
    assertEquals(
        List.of(
            "in:2:1: error: Conflicting device assignment for resource",
            "in:3:1: note: 'func.func' puts it on 'A'",
            "in:4:3: note: 'func.call' passes it on, from 'A'",
            "in:2:1: note: 'func.func' puts it on 'B'"),
        result.messages());
  }

  @Test
  void aHandleThatMayBeOnEitherOfTwoDevicesPassesOnNeither() {
    Optimised result =
        run(
            """
            func.func @main(%u: !R {tf.device = "A"}, %v: !R {tf.device = "B"}, %p: !B) {
              %either = "tf.IfRegion"(%p) ({ "tf.Yield"(%u) : (!R) -> () },
                  { "tf.Yield"(%v) : (!R) -> () }) {is_stateless = true} : (!B) -> !R
              func.call @use(%either, %v) : (!R, !R) -> ()
              return
            }
            func.func private @use(%a: !R, %b: !R) {
              %c = "tf.Identity"(%a) : (!R) -> !R
              %d = "tf.Identity"(%b) : (!R) -> !R
              return
            }
            """);
    assertEquals(List.of(), result.messages());
    assertEquals(List.of("-", "B"), result.devices("tf.Identity"));
  }

  @Test
  void aDeviceGoesIntoTheBodyOfACountedLoopAndItsHandleComesBack() {
    Optimised result =
        run(
            """
            func.func @main(%u: !R {tf.device = "A"}, %v: !R {tf.device = "B"}, %n: !I) {
              %r:2 = "tf.For"(%n, %n, %n, %u, %v) {body = @body} : (!I, !I, !I, !R, !R) -> (!R, !R)
              %s = "tf.Identity"(%r#0) : (!R) -> !R
              return
            }
            func.func private @body(%i: !I, %a: !R, %b: !R) -> (!R, !R) {
              %c = "tf.Identity"(%b) : (!R) -> !R
              return %a, %c : !R, !R
            }
            """);
    assertEquals(List.of("A", "B"), result.devices("tf.Identity"));
  }

  @Test
  void aDeviceGoesDownADeepRecursiveChainOfCallsAndItsHandleComesBack() {
    int depth = 5000;
    String link =
        "func.func private @f%d(%%w: !R) -> !R {"
            + " %%r = func.call @f%d(%%w) : (!R) -> !R return %%r : !R }\n";
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < depth; i++) {
      text.append(link.formatted(i, i + 1));
    }
    text.append(
        """
        func.func private @f%d(%%w: !R) -> !R {
          %%again = func.call @f0(%%w) : (!R) -> !R
          %%r = "tf.Identity"(%%w) : (!R) -> !R
          return %%r : !R
        }
        func.func @main(%%u: !R {tf.device = "A"}) {
          %%r = func.call @f0(%%u) : (!R) -> !R
          %%s = "tf.Identity"(%%r) : (!R) -> !R
          return
        }
        """
            .formatted(depth));
    assertEquals(List.of("A", "A"), run(text.toString()).devices("tf.Identity"));
  }
}
