package dev.settle.passes.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.passes.Pipeline;
import dev.settle.tensorflow.Program;
import java.util.List;

/** A program after a pipeline. Its text may use the types !T, !R, !I, !B and !K. */
public record Optimised(OpGraph graph, Pipeline.Outcome outcome) {
  /** One line, which shares the first line of the program, so that line numbers are its own. */
  private static final String TYPES =
      "!T = tensor<f32> !R = tensor<!tf_type.resource<tensor<f32>>> !I = tensor<i32>"
          + " !B = tensor<i1> !K = tensor<3x!tf_type.string> ";

  public static Optimised by(String pipeline, String text) {
    OpGraph graph = Program.ofMlir((TYPES + text).getBytes(UTF_8), "in").graph();
    return new Optimised(graph, BuiltinPasses.registry().parse(pipeline).run(graph));
  }

  public List<Op> ops(String kind) {
    return graph.ops().stream().filter(op -> op.is(kind)).toList();
  }

  /** Returns the device of each op of a kind, or "-" where there is none. */
  public List<String> devices(String kind) {
    return ops(kind).stream().map(op -> op.device().orElse("-")).toList();
  }

  public List<String> messages() {
    return outcome.remarks().stream().flatMap(remark -> remark.lines().stream()).toList();
  }
}
