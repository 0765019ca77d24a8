package dev.settle.graph.mlir.print;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.OpKind;
import dev.settle.graph.Region;
import dev.settle.graph.Text;
import dev.settle.graph.mlir.syntax.DialectSyntax;
import dev.settle.graph.mlir.text.Spelling;
import dev.settle.graph.verify.Verifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  private final Output out;
  private final boolean withNames;
  private final OpGraph graph;
  private final Spelling spelling;
  private final boolean genericOnly;
  private final Map<OpKind, Form> forms = new HashMap<>();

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
    this.out = new Output(this, new Names(graph, !genericOnly), sink, withLocations);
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
    return forms.computeIfAbsent(op.kind(), Form::of);
  }

  /** Prints the op from its name to its type. */
  void generic(Op op) {
    out.add(form(op).quotedName());
    out.add("(").values(op.operands()).add(")");
    if (!op.successors().isEmpty()) {
      out.add("[").commas(op.successors(), out::label).add("]");
    }
    Attributes rest = properties(op);
    for (int i = 0; i < op.regions().size(); i++) {
      out.add(i == 0 ? " (" : ", ");
      out.region(op.region(i));
    }
    out.add(op.regions().isEmpty() ? "" : ")");
    out.dictionary(rest).add(" : ").signature(op.operands(), op.results());
  }

  /** Prints the op's {@code <{...}>}, and returns its other attributes. */
  private Attributes properties(Op op) {
    Set<String> declared = form(op).properties();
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
    parts.properties().ifPresent(properties -> out.add(" <").add(properties).add(">"));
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
      for (Op op : block) {
        if (withTerminator || op.next().isPresent()) {
          out.newLine();
          op(op);
        }
      }
      out.indent(-1);
    }
    out.newLine().add("}");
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
