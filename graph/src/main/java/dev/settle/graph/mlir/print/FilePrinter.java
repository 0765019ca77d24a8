package dev.settle.graph.mlir.print;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.OpKind;
import dev.settle.graph.Region;
import dev.settle.graph.Text;
import dev.settle.graph.concurrent.SecondThread;
import dev.settle.graph.mlir.syntax.DialectSyntax;
import dev.settle.graph.mlir.text.Spelling;
import dev.settle.graph.verify.Verifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Prints ops and their regions. It knows the generic form, and leaves the others to each dialect.
 */
public final class FilePrinter {
  /** How the ops of one kind are printed. */
  private record Form(String quotedName, @Nullable DialectSyntax syntax, Set<String> properties) {
    static Form of(OpKind kind) {
      DialectSyntax syntax = kind.dialect(DialectSyntax.class).orElse(null);
      Set<String> properties = syntax == null ? Set.of() : syntax.properties(kind.name());
      return new Form(Text.of(kind.name()).toString(), syntax, properties);
    }
  }

  /** In a smaller graph or block, a second thread takes longer to start than it saves. */
  private static final int SMALLEST_SHARED_GRAPH = 8192;

  private static final int SMALLEST_SHARED_BLOCK = 512;

  private final Output out;
  private final Names names;
  private final boolean withNames;
  private final OpGraph graph;
  private final Spelling spelling;
  private final boolean genericOnly;
  private final Map<OpKind, Form> forms = new HashMap<>();

  /** Whether a second thread may be given a part of the next large block. */
  private boolean mayShare;

  /** Prepares to print {@code graph}. This and printing recurse as deeply as its regions nest. */
  public FilePrinter(
      OpGraph graph,
      Appendable sink,
      boolean genericOnly,
      boolean withLocations,
      boolean withNames) {
    this.withNames = withNames;
    this.graph = graph;
    this.spelling = Spelling.of(graph);
    this.genericOnly = genericOnly;
    this.names = new Names(graph, !genericOnly);
    this.out = new Output(this, names, sink, withLocations);
    // The aliases of locations are numbered in the order of their first use.
    mayShare = !withLocations && graph.opIdBound() >= SMALLEST_SHARED_GRAPH;
  }

  /** Prepares to print ops of the block that {@code first} is at, on a second thread. */
  private FilePrinter(FilePrinter first, Appendable sink) {
    withNames = first.withNames;
    graph = first.graph;
    spelling = first.spelling;
    genericOnly = first.genericOnly;
    names = first.names;
    out = new Output(this, names, sink, false).indent(first.out.indentation());
  }

  /** Prints the module, and the aliases and resources that follow it. */
  public void printFile() {
    op(graph.module());
    out.finishOps();
    for (String section : spelling.metadata()) {
      out.add("\n").add(section).add("\n");
    }
    out.flush();
  }

  private void op(Op op) {
    out.results(op);
    if (genericOnly || !custom(op)) {
      generic(op);
    }
    out.location(op.location());
    if (withNames) {
      op.nodeName().ifPresent(name -> out.add(" loc(").add(Attribute.of(name)).add(")"));
    }
  }

  /** Prints nothing and returns false if no custom form can say all of the op. */
  private boolean custom(Op op) {
    DialectSyntax syntax = form(op).syntax();
    return syntax != null && Verifier.isWellFormed(op) && syntax.print(out, op);
  }

  private Form form(Op op) {
    Form known = forms.get(op.kind());
    return known != null ? known : forms.computeIfAbsent(op.kind(), Form::of);
  }

  /** Prints the op from its name to its type. */
  void generic(Op op) {
    Form form = form(op);
    out.add(form.quotedName()).add('(').values(op.operands()).add(')');
    if (!op.successors().isEmpty()) {
      out.add("[").commas(op.successors(), out::label).add("]");
    }
    Attributes rest = properties(op, form.properties());
    for (int i = 0; i < op.regions().size(); i++) {
      out.add(i == 0 ? " (" : ", ");
      out.region(op.region(i));
    }
    if (!op.regions().isEmpty()) {
      out.add(')');
    }
    out.dictionary(rest).add(" : ").signature(op.operands(), op.results());
  }

  /** Prints the op's {@code <{...}>}, and returns its other attributes. */
  private Attributes properties(Op op, Set<String> declared) {
    Attributes all = op.attributes();
    if (!declared.isEmpty()) {
      Attributes implied = Verifier.impliedAttributes(op);
      for (String name : implied.names()) {
        all = all.with(name, implied.get(name).orElseThrow());
      }
    }
    List<String> misfits = declared.isEmpty() ? List.of() : misfits(op);
    for (String name : misfits) {
      all = all.without(name);
    }
    Spelling.Parts parts = spelling.divide(op, all, declared);
    if (parts.properties().isPresent()) {
      out.add(" <").add(parts.properties().get()).add('>');
    }
    Attributes others = parts.others();
    for (String name : misfits) {
      others = others.with(name, op.attributes().get(name).orElseThrow());
    }
    return others;
  }

  private List<String> misfits(Op op) {
    DialectSyntax syntax = form(op).syntax();
    Attributes all = op.attributes();
    return all.names().stream()
        .filter(
            name -> syntax != null && syntax.isMisfit(op.name(), name, all.get(name).orElseThrow()))
        .toList();
  }

  void region(Region region, boolean withEntryLabel, boolean withTerminator) {
    out.add("{");
    for (Block block : region.blocks()) {
      boolean needsLabel = !block.arguments().isEmpty() || block.first().isEmpty();
      if (!block.isEntry() || (withEntryLabel && needsLabel)) {
        label(block);
      }
      out.indent(1);
      List<Op> ops = block.ops();
      if (!withTerminator && !ops.isEmpty()) {
        ops.remove(ops.size() - 1);
      }
      if (mayShare && ops.size() >= SMALLEST_SHARED_BLOCK) {
        linesOnTwoThreads(ops);
      } else {
        lines(ops);
      }
      out.indent(-1);
    }
    out.newLine().add("}");
  }

  private void lines(List<Op> ops) {
    for (int i = 0; i < ops.size(); i++) {
      out.newLine();
      op(ops.get(i));
    }
  }

  /** A second printer prints the last of the ops into memory, while this one prints the first. */
  private void linesOnTwoThreads(List<Op> ops) {
    List<List<Op>> batches = SecondThread.batches(ops);
    String[] texts = new String[batches.size()];
    StringBuilder buffer = new StringBuilder();
    FilePrinter other = new FilePrinter(this, buffer);
    IntConsumer printAhead =
        batch -> {
          buffer.setLength(0);
          other.lines(batches.get(batch));
          other.out.flush();
          texts[batch] = buffer.toString();
        };
    mayShare = false;
    try (SecondThread second = SecondThread.start(texts.length, printAhead)) {
      for (int batch = 0; batch < texts.length; batch++) {
        if (second.hasDone(batch)) {
          out.addLines(texts[batch]);
        } else {
          lines(batches.get(batch));
        }
      }
    }
    mayShare = true;
  }

  private void label(Block block) {
    out.newLine().label(block);
    if (!block.arguments().isEmpty()) {
      out.add("(")
          .commas(block.arguments(), value -> out.parameter(value).locationOf(value))
          .add(")");
    }
    out.add(":");
  }
}
