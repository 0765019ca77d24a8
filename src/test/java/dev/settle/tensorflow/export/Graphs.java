package dev.settle.tensorflow.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.TextFormat;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.tensorflow.AsRead;
import dev.settle.tensorflow.Program;
import java.util.List;
import java.util.function.Consumer;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.FunctionDef;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.NodeDef;

/** Makes GraphDefs, and removes the differences between them that mean nothing. */
final class Graphs {
  private Graphs() {}

  static GraphDef parse(String text) {
    try {
      return TextFormat.parse(text, GraphDef.class);
    } catch (TextFormat.ParseException failure) {
      throw new AssertionError(failure);
    }
  }

  static ExportedGraph export(String mlir) {
    return GraphDefExporter.export(Program.ofMlir(mlir.getBytes(UTF_8), "in.mlir"));
  }

  static ExportedGraph exportThroughText(OpGraph module) {
    return export(MlirPrinter.print(module, MlirPrinter.Option.NAMES));
  }

  static void forEachNode(GraphDef.Builder graph, Consumer<NodeDef.Builder> edit) {
    graph.getNodeBuilderList().forEach(edit);
    for (FunctionDef.Builder function : graph.getLibraryBuilder().getFunctionBuilderList()) {
      function.getNodeDefBuilderList().forEach(edit);
    }
  }

  /** Removes {@code :0} from the main graph's inputs, and gives each tensor one encoding. */
  static GraphDef normalized(GraphDef graph) {
    GraphDef.Builder result = graph.toBuilder();
    for (NodeDef.Builder node : result.getNodeBuilderList()) {
      for (int i = 0; i < node.getInputCount(); i++) {
        node.setInput(i, node.getInput(i).replaceFirst(":0$", ""));
      }
    }
    forEachNode(
        result,
        node -> {
          for (String name : List.copyOf(node.getAttrMap().keySet())) {
            AttrValue value = node.getAttrOrThrow(name);
            if (value.hasTensor()) {
              node.putAttr(
                  name,
                  AttrValue.newBuilder().setPlaceholder(AsRead.tensor(value.getTensor())).build());
            }
          }
        });
    return result.build();
  }
}
