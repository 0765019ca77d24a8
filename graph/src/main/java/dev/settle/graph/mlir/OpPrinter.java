package dev.settle.graph.mlir;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Text;
import dev.settle.graph.verify.Verifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Prints ops and their regions. It knows the generic form, and leaves the others to each dialect.
 */
final class OpPrinter {
  final Output out;
  private final OpGraph graph;
  private final Spelling spelling;
  private final boolean genericOnly;
  private final Map<String, String> quotedNames = new HashMap<>();

  OpPrinter(OpGraph graph, Appendable sink, boolean genericOnly, boolean withLocations) {
    this.graph = graph;
    this.spelling = Spelling.of(graph);
    this.genericOnly = genericOnly;
    this.out = new Output(new Names(graph), sink, withLocations);
  }

  void printFile() {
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
  }

  /** Prints nothing and returns false if no custom form can say all of the op. */
  private boolean custom(Op op) {
    Forms dialect = Forms.of(op.name());
    if (dialect == Forms.OTHER || !Verifier.isWellFormed(op)) {
      return false;
    }
    return switch (dialect) {
      case BUILTIN, FUNC -> FuncPrinter.print(this, op);
      case ARITH -> ArithPrinter.print(out, op);
      case CF -> BranchPrinter.print(out, op);
      case SCF -> ScfPrinter.print(this, op);
      case TF_EXECUTOR -> ExecutorPrinter.print(this, op);
      case TF_DEVICE -> DevicePrinter.print(this, op);
      case OTHER -> false;
    };
  }

  /** Prints the op from its name to its type. */
  void generic(Op op) {
    out.add(quotedNames.computeIfAbsent(op.name(), name -> Text.of(name).toString()));
    out.add("(").values(op.operands()).add(")");
    if (!op.successors().isEmpty()) {
      out.add("[").commas(op.successors(), block -> out.add(out.names.of(block))).add("]");
    }
    Attributes rest = properties(op);
    for (int i = 0; i < op.regions().size(); i++) {
      out.add(i == 0 ? " (" : ", ");
      region(op.region(i));
    }
    out.add(op.regions().isEmpty() ? "" : ")");
    out.dictionary(rest).add(" : ").signature(op.operands(), op.results());
  }

  /** Prints the op's {@code <{...}>}, and returns its other attributes. */
  private Attributes properties(Op op) {
    Set<String> keys = spelling.propertiesOf(op.name());
    if (keys.isEmpty()) {
      return op.attributes();
    }
    SortedMap<String, Attribute> rest = op.attributes().toMap();
    rest.putAll(Verifier.impliedAttributes(op).toMap());
    SortedMap<String, Attribute> properties = new TreeMap<>(rest);
    properties.keySet().removeIf(key -> !keys.contains(key));
    rest.keySet().removeIf(keys::contains);
    if (!properties.isEmpty()) {
      out.add(" <").add(Attributes.of(properties)).add(">");
    }
    return Attributes.of(rest);
  }

  /** Prints a region in full. */
  void region(Region region) {
    region(region, true, true);
  }

  /** Prints a region whose first block's arguments the op has already named. */
  void body(Region region) {
    region(region, false, true);
  }

  /** As {@link #body}, but leaves out a terminator that says nothing, which the reader supplies. */
  void bodyWithImpliedEnd(Region region) {
    Op last = region.entry().last().orElseThrow();
    boolean saysNothing =
        last.operandCount() == 0
            && last.attributes().isEmpty()
            && last.regions().isEmpty()
            && Verifier.isWellFormed(last)
            && !(out.showsLocations() && !last.location().equals(region.owner().location()));
    region(region, false, !saysNothing);
  }

  private void region(Region region, boolean withEntryLabel, boolean withTerminator) {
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
    out.newLine().add(out.names.of(block));
    if (!block.arguments().isEmpty()) {
      out.add("(")
          .commas(block.arguments(), value -> out.parameter(value).locationOf(value))
          .add(")");
    }
    out.add(":");
  }
}
