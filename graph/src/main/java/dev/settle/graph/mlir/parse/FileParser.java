package dev.settle.graph.mlir.parse;

import dev.settle.graph.Dialects;
import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.text.Spelling;
import dev.settle.graph.verify.Verifier;
import dev.settle.graph.verify.Violation;
import java.util.List;
import java.util.Optional;

/** Reads one file: its aliases, ops and resources. Then it has the graph verified. */
public final class FileParser {
  private final Parser parser;
  private final Scanner in;
  private final OpGraph graph;

  /** Prepares to read {@code source} into a graph that knows {@code dialects}. */
  public FileParser(Source source, Dialects dialects) {
    parser = new Parser(source, dialects);
    in = parser.in;
    graph = parser.graph;
  }

  /** Returns the graph that {@link #readFile} fills. */
  public OpGraph graph() {
    return graph;
  }

  /** Reads the file. It recurses as deeply as the text nests. */
  public void readFile() {
    requireText(in.source);
    Location start = in.position();
    for (int c = in.peek(); c != Source.END; c = in.peek()) {
      if (c == '#') {
        parser.attributes.defineAlias();
      } else if (c == '!') {
        parser.types.defineAlias();
      } else if (in.isAt("{-#")) {
        metadata();
      } else {
        op();
      }
    }
    if (graph.body().first().isEmpty() && !in.source.isPart) {
      throw in.error("the file is empty: it holds no op");
    }
    parser.regions.requireAllLabels();
    parser.values.requireAllDefined();
    graph.module().setLocation(start);
    verify();
    keepApart(parser.ops.unnamed());
    parser.attributes.locations.assignAll();
    soleModule().ifPresent(this::adopt);
    Spelling.of(graph).finishReading(graph);
  }

  private void op() {
    try {
      parser.ops.read(graph.body());
    } catch (SyntaxException error) {
      throw parser.ops.explain(error);
    }
  }

  private static void requireText(Source source) {
    if (source.has(0, "ML\u00EFR")) {
      throw source.error(
          0,
          "this is MLIR bytecode; convert it to text, as with 'mlir-opt --mlir-print-op-generic'");
    }
    if (source.has(0, "\u00FF\u00FE") || source.has(0, "\u00FE\u00FF")) {
      throw source.error(0, "this is UTF-16 text; save it as UTF-8");
    }
  }

  private void verify() {
    try {
      verifyOps();
    } catch (Violation perhapsTolerated) {
      verifyWithoutMisfits();
    }
  }

  private void verifyWithoutMisfits() {
    Misfits.disown(graph, parser.ops.tolerated());
    try {
      verifyOps();
    } catch (Violation violation) {
      throw new InputException(
          violation.op().location(), String.valueOf(violation.getMessage()), violation);
    }
  }

  /** Most files define each value before its uses, and then need no walk over all their ops. */
  private void verifyOps() {
    if (parser.values.mayBreakDominance() || parser.regions.sawBranching()) {
      Verifier.verify(graph);
    } else {
      Verifier.verifyKinds(graph, parser.ops.known());
      Verifier.verifyKinds(graph, List.of(graph.module()));
    }
  }

  /** A value with no name is shown as its id, which must not be taken for a name in the file. */
  private void keepApart(List<Value> unnamed) {
    for (Value value : unnamed) {
      if (parser.values.wasDefined(value.id())) {
        value.setName("%unnamed" + value.id());
      }
    }
  }

  private void metadata() {
    int start = in.offset();
    while (!in.accept("#-}")) {
      if (in.peek() == Source.END) {
        throw in.expected("'#-}'");
      }
      if (in.peek() == '"') {
        in.moveTo(in.stringEnd());
      } else {
        in.step();
      }
    }
    String section = in.source.text(start, in.offset());
    Spelling.of(graph).addMetadata(String.join("\n", section.lines().toList()));
  }

  private Optional<Op> soleModule() {
    return graph.body().first().filter(op -> op.is(OpGraph.MODULE) && op.next().isEmpty());
  }

  /** Makes the graph's own module stand for the one that the file spells out. */
  private void adopt(Op module) {
    graph.module().setLocation(module.location());
    graph.module().setAttributes(module.attributes());
    for (Op op : module.region(0).entry()) {
      graph.body().append(op);
    }
    module.erase();
  }
}
