package dev.settle.graph.dialect.ods;

import dev.settle.graph.Dialects;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import java.nio.file.Path;

/** The dialect of demo.td. */
final class Demo {
  static final Path DUMP = Path.of("src/test/resources/dev/settle/graph/dialect/ods/demo.json");
  static final Dialects DIALECTS = DumpedDialect.add(Dialects.installed(), DUMP);

  private Demo() {}

  /** Reads ops in a function that has arguments of several types. */
  static OpGraph read(String ops) {
    String arguments = "%c: i1, %x: f32, %i: index, %m: memref<4xf32>";
    return MlirReader.read(
        "demo.func @f(" + arguments + ") {\n" + ops + "\ndemo.return\n}", DIALECTS);
  }

  static Op find(OpGraph graph, String name) {
    for (Op op : graph.ops()) {
      if (op.is(name)) {
        return op;
      }
    }
    throw new AssertionError(name);
  }
}
