package dev.settle.sharding.source;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Op;
import dev.settle.graph.mlir.MlirReader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                                                                                   | <text>:1 |
          loc("a.py":3:1 to :9)                                                    | a.py:3   |
          loc("jit(f)/mul"(callsite("g"("a.py":3:1) at "f"("a.py":9:1))))          | a.py:3   | jit(f)/mul
          loc("jit:"("while/jit"("a.py":4:1)))                                     | a.py:4   | while/jit
          loc(callsite("x/jax/_src/nn.py":1:1 at "a.py":9:1))                      | a.py:9   |
          loc(callsite("v/site-packages/flax/linear.py":1:1 at "a.py":9:1))        | a.py:9   |
          loc(callsite("jax/_src/a.py":1:1 at "v/site-packages/mine/b.py":2:1))    | v/site-packages/mine/b.py:2 |
          loc(fused["add"("x/jax/_src/lax.py":1:1), "mul"("a.py":5:1)])            | a.py:5   | add
          loc("mul")                                                               |          | mul
          """)
  void findsTheUsersFrameAndTheName(String location, String line, String name) {
    String text = "\"test.op\"() : () -> () " + (location == null ? "" : location);
    Op op = MlirReader.read(text).body().first().get();
    assertEquals(line, Source.of(op).line().orElse(null));
    assertEquals(name, Source.of(op).name().orElse(null));
  }
}
