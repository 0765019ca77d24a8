package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.TextPositions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads regions and their blocks. */
final class RegionReader {
  private final Parser parser;
  private final Scanner in;
  private final OpGraph graph;
  private final Nesting nesting;

  /** Those of the region being read. Most regions have none. */
  private @Nullable BlockScope labels;

  private boolean inTopModule;
  private boolean sawBranching;

  RegionReader(Parser parser, Scanner in, OpGraph graph) {
    this.parser = parser;
    this.in = in;
    this.graph = graph;
    this.nesting = new Nesting(in, "regions");
  }

  /** Reads a region whose first block takes {@code parameters}, and adds it to {@code op}. */
  Region read(Draft op, List<OpParser.Parameter> parameters) {
    // The outermost module is no level, since every file has one whether it says so or not.
    boolean isTopModule = !inTopModule && nesting.depth() == 0 && op.name.equals(OpGraph.MODULE);
    if (isTopModule) {
      inTopModule = true;
    } else {
      nesting.enter();
    }
    BlockScope outerLabels = labels;
    labels = null;
    parser.values.enter(op.isolated);
    Region region = graph.newRegion();
    in.expect('{');
    if (!parameters.isEmpty() || (in.peek() != '^' && in.peek() != '}')) {
      ops(entry(region, parameters));
    }
    while (!in.accept('}')) {
      ops(labelled(region));
    }
    requireAllLabels();
    parser.values.leave();
    labels = outerLabels;
    if (isTopModule) {
      inTopModule = false;
    } else {
      nesting.leave();
    }
    op.regions.add(region);
    return region;
  }

  /** Reads one bare op as a region of {@code owner}, and returns the op that yields its results. */
  Op wrapped(Draft owner, String terminator) {
    Region region = graph.newRegion();
    Block block = region.addBlock();
    nesting.enter();
    in.next();
    owner.line = in.line();
    owner.column = in.column();
    Op inner = parser.ops.readBare(block);
    nesting.leave();
    Op exit =
        graph.newOp(terminator, inner.results(), List.of(), Attributes.EMPTY, Location.UNKNOWN);
    exit.setPosition(in.source.fileName, owner.line, owner.column);
    block.append(exit);
    owner.regions.add(region);
    owner.implied.add(inner);
    owner.implied.add(exit);
    return exit;
  }

  private Block entry(Region region, List<OpParser.Parameter> parameters) {
    if (in.peek() == '^') {
      throw in.error("the first block cannot have a label, since the op names its arguments");
    }
    Block block = region.addBlock();
    for (OpParser.Parameter parameter : parameters) {
      addArgument(block, (Argument) parameter);
    }
    return block;
  }

  private Block labelled(Region region) {
    Block block = labels().define();
    sawBranching |= !region.isEmpty();
    region.append(block);
    for (boolean more = in.peek() == '(' && in.opens('(', ')'); more; more = in.continues(')')) {
      Argument named = parser.parameter();
      in.expect(':');
      addArgument(
          block,
          named.withType(parser.types.type()).locatedAt(parser.attributes.locations.trailing()));
    }
    in.expect(':');
    return block;
  }

  private void addArgument(Block block, Argument parameter) {
    Value.Argument argument = block.addArgument(parameter.type());
    argument.setLocation(parameter.position());
    if (parameter.given() != null) {
      TextPositions.of(block.graph()).keep(argument, parameter.position());
      parser.attributes.locations.assignLater(parameter.given(), argument::setLocation);
    }
    parser.values.define(parameter.offset(), argument, 1);
  }

  private void ops(Block block) {
    for (int c = in.peek(); c != '}' && c != '^'; c = in.peek()) {
      if (c == Source.END) {
        throw in.expected("an op or '}'");
      }
      parser.ops.read(block);
    }
  }

  /** Reads the label of a block that {@code op} may branch to. */
  void successor(Draft op) {
    sawBranching = true;
    op.labels.add(in.next());
    op.successors.add(labels().mention());
  }

  /** Returns the block that a repeated op names at {@code offset}. */
  Block successorAt(int offset) {
    return labels().mentionedAt(offset);
  }

  private BlockScope labels() {
    if (labels == null) {
      labels = new BlockScope(in, graph);
    }
    return labels;
  }

  /** Returns whether any op has had a successor, or any region a second block. */
  boolean sawBranching() {
    return sawBranching;
  }

  void requireAllLabels() {
    if (labels != null) {
      labels.requireAllDefined();
    }
  }

  /**
   * Returns the op that ends {@code region}, after adding the empty {@code terminator} that a
   * custom form may leave out.
   */
  Op terminate(Draft owner, Region region, String terminator) {
    Block block =
        region.isEmpty() ? region.addBlock() : region.blocks().get(region.blocks().size() - 1);
    Op last = block.last().orElse(null);
    if (last == null || !last.is(terminator)) {
      last =
          graph.newOp(
              terminator, List.of(), List.of(), Attributes.EMPTY, owner.position(in.source));
      block.append(last);
      owner.implied.add(last);
    }
    return last;
  }
}
