package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmitGraphDefTest {
  private static final Path MODEL = Corpus.fixture("export/awkward_model.pbtxt");

  @TempDir Path scratch;

  @Test
  void aModelAndItsPlainTextGiveTheSameGraphDef() throws IOException {
    Path file = scratch.resolve("out.pbtxt");
    assertEquals(new Run(0, "", ""), Run.settle("opt", MODEL, "--emit", "graphdef", "-o", file));
    String direct = Files.readString(file);
    assertTrue(direct.contains("name: \"odd name@1\""), direct);
    for (Run text :
        new Run[] {
          Run.settle("opt", MODEL), Run.settle("opt", MODEL, "--locations", "--generic")
        }) {
      assertEquals(
          new Run(0, direct, ""), Run.withInput(text.out(), "opt", "-", "--emit", "graphdef"));
    }
  }

  @Test
  void whatStaysWithAMetaGraphIsNamed() throws IOException {
    Path meta =
        Files.writeString(
            scratch.resolve("m.pbtxt"), "graph_def { node { name: 'a' op: 'NoOp' } }");
    Run run = Run.withInput(Run.settle("opt", meta).out(), "opt", "-", "--emit", "graphdef");
    assertEquals("node {\n  name: \"a\"\n  op: \"NoOp\"\n}\n", run.out());
    assertTrue(run.err().startsWith("warning: a GraphDef holds only the graph"), run.err());
  }

  @Test
  void aNodeThatAPassRemovesIsNamed() throws IOException {
    String graph =
        """
        node { name: 'x' op: 'Placeholder' attr { key: 'dtype' value { type: DT_FLOAT } } }
        node { name: 'copy' op: 'Identity' input: 'x' attr { key: 'T' value { type: DT_FLOAT } } }
        node { name: 'y' op: 'Neg' input: 'copy' attr { key: 'T' value { type: DT_FLOAT } } }
        """;
    Path model = Files.writeString(scratch.resolve("m.pbtxt"), graph);
    Run run =
        Run.settle("opt", model, "--pass-pipeline", "tf-tensor-device-copy", "--emit", "graphdef");
    assertEquals(
        "warning: a pass removed a node, which can no longer be fed or fetched: copy\n", run.err());
  }

  @Test
  void aRefusalLeavesAnEarlierOutputAsItWas() throws IOException {
    Path output = Files.writeString(scratch.resolve("out.pb"), "earlier");
    Path module = Corpus.fixture("export/error_no_graph.mlir");
    Run run = Run.settle("opt", module, "--emit", "graphdef", "-o", output);
    assertEquals(2, run.status());
    assertTrue(run.err().contains("error_no_graph.mlir:2:1"), run.err());
    assertEquals("earlier", Files.readString(output));
    assertEquals(2, Run.settle("opt", MODEL, "--emit", "graphdef", "--split-input-file").status());
  }
}
