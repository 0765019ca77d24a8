package dev.settle.graph.mlir;

import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads one op at a time: its results, its generic or custom form, and its location. */
final class OpReader {
  /** One spelling of an op's name, with the properties that such an op was last given. */
  private static final class Kind {
    final String name;
    final boolean known;
    Attributes properties = Attributes.EMPTY;

    Kind(OpGraph graph, String name) {
      this.name = name;
      this.known = Verifier.hasRules(graph, name);
    }
  }

  private final Parser parser;
  private final Scanner in;
  private final OpGraph graph;
  private final SpanTable<Kind> kinds;
  private final List<Draft> drafts = new ArrayList<>();
  private final List<Value> operands = new ArrayList<>();
  private final List<Op> known = new ArrayList<>();
  private final List<Value> unnamed = new ArrayList<>();
  private int depth;

  OpReader(Parser parser, Scanner in, OpGraph graph) {
    this.parser = parser;
    this.in = in;
    this.graph = graph;
    this.kinds = new SpanTable<>(in.source);
  }

  /** Reads an op, appends it to {@code block} and returns it. */
  Op read(Block block) {
    Draft draft = open();
    resultNames(draft);
    form(draft);
    Op op = close(draft, block);
    nameResults(draft, op);
    if (draft.resultNames.isEmpty() && op.resultCount() > 0) {
      unnamed.addAll(op.results());
    }
    Supplier<Location> location = parser.attributes.locations.trailing();
    if (location != null) {
      parser.attributes.locations.assignLater(location, op::setLocation);
      for (Op implied : draft.implied) {
        parser.attributes.locations.assignLater(location, implied::setLocation);
      }
    }
    return op;
  }

  /** Reads an op in generic form whose results have no names and that has no location. */
  Op readBare(Block block) {
    if (in.peek() != '"') {
      throw in.expected("an op in generic form");
    }
    Draft draft = open();
    form(draft);
    Op op = close(draft, block);
    unnamed.addAll(op.results());
    return op;
  }

  /** Returns the results read so far that the text gives no names. */
  List<Value> unnamed() {
    return unnamed;
  }

  /** Returns the ops read so far that the verifier has rules for, each after those inside it. */
  List<Op> known() {
    return known;
  }

  private Draft open() {
    if (depth == drafts.size()) {
      drafts.add(new Draft());
    }
    Draft draft = drafts.get(depth++);
    draft.clear();
    return draft;
  }

  private void resultNames(Draft draft) {
    if (in.peek() != '%') {
      return;
    }
    do {
      int end = in.nameEnd('%', "the name of a result");
      draft.resultNames.add(in.offset());
      in.moveTo(end);
      int count = in.accept(':') ? (int) in.natural(Integer.MAX_VALUE) : 1;
      if (count == 0) {
        throw in.source.error(end, "a name must stand for at least one result");
      }
      draft.resultNames.add(count);
    } while (in.accept(','));
    in.expect('=');
  }

  private void form(Draft draft) {
    draft.location = in.position();
    draft.offset = in.offset();
    boolean quoted = in.peek() == '"';
    if (!quoted && !Source.isWordStart(in.peek())) {
      throw in.expected("an op");
    }
    Kind kind = kind(quoted ? in.stringEnd() : in.source.wordEnd(draft.offset), quoted);
    draft.name = kind.name;
    draft.known = kind.known;
    if (quoted) {
      generic(draft, kind);
    } else if (!custom(draft)) {
      throw in.source.error(draft.offset, unknownForm(draft.name));
    }
  }

  private Kind kind(int end, boolean quoted) {
    int start = in.offset();
    Kind kind = kinds.get(start, end);
    if (kind == null) {
      String name = quoted ? in.string() : withDialect(in.take(end));
      if (name.isEmpty()) {
        throw in.source.error(start, "the name of an op cannot be empty");
      }
      // Comparing it with a literal then takes no more than comparing references.
      kind = new Kind(graph, name.intern());
      kinds.put(start, end, kind);
    }
    in.moveTo(end);
    return kind;
  }

  private static String withDialect(String name) {
    return switch (name) {
      case "module", "unrealized_conversion_cast" -> "builtin." + name;
      case "return", "call", "call_indirect", "constant" -> "func." + name;
      default -> name;
    };
  }

  private void generic(Draft draft, Kind kind) {
    parser.parenthesizedOperands(draft);
    for (boolean more = in.accept('['); more; more = in.continues(']')) {
      parser.regions.successor(draft);
    }
    if (in.accept('<')) {
      properties(draft, kind);
    }
    for (boolean more = in.accept('('); more; more = in.continues(')')) {
      parser.regions.read(draft);
    }
    parser.dictionary(draft);
    parser.signature(draft);
  }

  @SuppressWarnings("ReferenceEquality") // It only saves noting the same keys again.
  private void properties(Draft draft, Kind kind) {
    draft.attributes = parser.attributes.dictionary();
    in.expect('>');
    if (draft.attributes != kind.properties) {
      kind.properties = draft.attributes;
      Spelling.of(graph).addProperties(kind.name, draft.attributes.toMap().keySet());
    }
  }

  /** Returns whether the op has a custom form. */
  private boolean custom(Draft draft) {
    return switch (Forms.of(draft.name)) {
      case BUILTIN, FUNC -> FuncReader.read(parser, draft);
      case ARITH -> ArithReader.read(parser, draft);
      case CF -> BranchReader.read(parser, draft);
      case SCF -> ScfReader.read(parser, draft);
      case TF_EXECUTOR -> ExecutorReader.read(parser, draft);
      case TF_DEVICE -> DeviceReader.read(parser, draft);
      case OTHER -> false;
    };
  }

  private static String unknownForm(String name) {
    if (!name.contains(".")) {
      return "expected an op, but found " + Source.quote(name);
    }
    return "cannot read the custom form of "
        + Source.quote(name)
        + "; print the module in generic form, as with 'mlir-opt --mlir-print-op-generic'";
  }

  private Op close(Draft draft, Block block) {
    depth--;
    operands.clear();
    for (int i = 0; i < draft.operands.size(); i++) {
      operands.add(parser.values.use(draft.operands.get(i), draft.operandTypes.get(i)));
    }
    Op op = graph.newOp(draft.name, operands, draft.resultTypes, draft.attributes, draft.location);
    if (!draft.regions.isEmpty()) {
      op.addRegions(draft.regions);
    }
    if (!draft.successors.isEmpty()) {
      op.setSuccessors(draft.successors);
    }
    block.append(op);
    if (draft.known) {
      known.add(op);
    }
    return op;
  }

  private void nameResults(Draft draft, Op op) {
    long named = 0;
    for (int i = 1; i < draft.resultNames.size(); i += 2) {
      named += draft.resultNames.get(i);
    }
    if (named != 0 && named != op.resultCount()) {
      throw in.source.error(
          draft.offset,
          "%s has the wrong number of result names: %d, not %d"
              .formatted(Source.quote(op.name()), named, op.resultCount()));
    }
    int result = 0;
    for (int i = 0; i < draft.resultNames.size(); i += 2) {
      int count = draft.resultNames.get(i + 1);
      parser.values.define(draft.resultNames.get(i), op.result(result), count);
      result += count;
    }
  }
}
