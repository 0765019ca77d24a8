package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.OpKind;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.DialectSyntax;
import dev.settle.graph.mlir.syntax.TextPositions;
import dev.settle.graph.mlir.text.Grammar;
import dev.settle.graph.mlir.text.Spelling;
import dev.settle.graph.verify.Verifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Reads one op at a time: its results, its generic or custom form, and its location. */
final class OpReader {
  /** One spelling of an op's name, with the properties that such an op was last given. */
  private static final class Kind {
    final OpKind ops;
    final boolean known;
    final boolean toleratesMisfits;
    final @Nullable DialectSyntax syntax;

    /** The namespace that the ops inside such an op may leave out, or empty. */
    final String defaultNamespace;

    Attributes properties = Attributes.EMPTY;

    Kind(OpGraph graph, String name) {
      // Comparing the name with a literal then takes no more than comparing references.
      ops = graph.kind(name.intern());
      known = Verifier.hasRules(graph, name);
      toleratesMisfits = known && Misfits.isTolerated(ops);
      syntax = ops.dialect(DialectSyntax.class).orElse(null);
      boolean isDefault = syntax != null && syntax.isDefaultInside(name);
      defaultNamespace = isDefault ? name.substring(0, name.indexOf('.')) : "";
    }
  }

  private static final String BUILTIN = "builtin";

  private final Parser parser;
  private final Scanner in;
  private final OpGraph graph;
  private final SpanTable<Kind> kinds;
  private final OpTemplates templates;
  private final ReadAhead ahead;
  private final List<Draft> drafts = new ArrayList<>();
  private final Map<String, Kind> completedKinds = new HashMap<>();
  private final List<FormParser> forms = new ArrayList<>();
  private final IntArrayList references = new IntArrayList();
  private final List<Value> operands = new ArrayList<>();
  private final List<Op> known = new ArrayList<>();
  private final List<Op> tolerated = new ArrayList<>();
  private final List<Value> unnamed = new ArrayList<>();
  private int depth;

  /** How many ops in a row have had a template and no location. */
  private int repeats;

  /** The last op that was read in custom form, and the offset of the token after it. */
  private String customName = "";

  private int afterCustom = -1;

  OpReader(Parser parser, Scanner in, OpGraph graph) {
    this.parser = parser;
    this.in = in;
    this.graph = graph;
    this.kinds = new SpanTable<>(in.source);
    this.templates = new OpTemplates(in.source);
    this.ahead = new ReadAhead(parser, templates);
  }

  /** Reads an op and appends it to {@code block}, with those after it if they are many repeats. */
  void read(Block block) {
    readOne(block);
    if (repeats >= ReadAhead.WORTHWHILE) {
      repeats = 0;
      OpTemplate last = ahead.read(block, namespaceAt(depth));
      if (last != null && last.isCustom()) {
        customName = last.name();
        afterCustom = in.next();
      }
    }
  }

  /** Returns the namespace that an op inside that many others may leave out. */
  private String namespaceAt(int level) {
    return level == 0 ? BUILTIN : drafts.get(level - 1).defaultNamespace;
  }

  private void readOne(Block block) {
    Draft draft = open();
    resultNames(draft);
    Op op = fromName(draft, block);
    if (draft.custom) {
      customName = op.name();
      afterCustom = in.next();
    }
    nameResults(draft, op);
    if (draft.resultNames.isEmpty() && op.resultCount() > 0) {
      unnamed.addAll(op.results());
    }
    Supplier<Location> location = parser.attributes.locations.trailing();
    if (location != null) {
      repeats = 0;
      locate(op, draft, location);
    }
  }

  private void locate(Op op, Draft draft, Supplier<Location> location) {
    TextPositions.of(graph).keep(op, op.location());
    parser.attributes.locations.assignLater(location, op::setLocation);
    for (Op implied : draft.implied) {
      parser.attributes.locations.assignLater(location, implied::setLocation);
    }
  }

  /** Reads an op in generic form whose results have no names and that has no location. */
  Op readBare(Block block) {
    if (in.peek() != '"') {
      throw in.expected("an op in generic form");
    }
    Op op = fromName(open(), block);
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

  /** Returns those of {@link #known} that stay if they break a rule. */
  List<Op> tolerated() {
    return tolerated;
  }

  private Draft open() {
    if (depth == drafts.size()) {
      drafts.add(new Draft());
      forms.add(new FormParser(parser, in, drafts.get(depth)));
    }
    Draft draft = drafts.get(depth++);
    draft.open();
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

  /** Reads from the op's name to the end of its form, and appends the op to {@code block}. */
  private Op fromName(Draft draft, Block block) {
    draft.offset = in.next();
    draft.line = in.line();
    draft.column = in.column();
    String around = namespaceAt(depth - 1);
    OpTemplate template = templates.accept(in, around, references);
    Op op = template == null ? parse(draft, around) : repeat(draft, template);
    repeats = template == null ? 0 : repeats + 1;
    op.setPosition(in.source.fileName, draft.line, draft.column);
    block.append(op);
    return op;
  }

  private Op repeat(Draft draft, OpTemplate template) {
    depth--;
    draft.custom = template.isCustom();
    List<Block> successors = template.successors().length == 0 ? List.of() : successorsOf(template);
    operands.clear();
    for (OpTemplate.Operand operand : template.operands()) {
      operands.add(parser.values.use(references.get(operand.place()), operand.type()));
    }
    Op op = make(template, operands);
    if (!successors.isEmpty()) {
      op.setSuccessors(successors);
    }
    return op;
  }

  /** Makes the op of a template, which is in no block yet. */
  Op make(OpTemplate template, List<Value> values) {
    Op op =
        graph.newOp(
            template.name(),
            values,
            template.resultTypes(),
            template.attributes(),
            Location.UNKNOWN);
    note(op, template.properties(), template.isChecked(), template.isTolerated());
    return op;
  }

  private List<Block> successorsOf(OpTemplate template) {
    List<Block> successors = new ArrayList<>(template.successors().length);
    for (int place : template.successors()) {
      successors.add(parser.regions.successorAt(references.get(place)));
    }
    return successors;
  }

  private Op parse(Draft draft, String around) {
    draft.clearForm();
    form(draft, around);
    templates.learn(in, draft, around);
    return close(draft);
  }

  private void form(Draft draft, String around) {
    boolean quoted = in.peek() == '"';
    if (!quoted && !Grammar.isWordStart(in.peek())) {
      throw noOp(draft);
    }
    Kind kind = kind(quoted ? in.stringEnd() : in.source.wordEnd(draft.offset), quoted);
    if (!quoted && !kind.ops.isRegistered()) {
      kind = withNamespace(kind, around);
    }
    draft.name = kind.ops.name();
    draft.known = kind.known;
    draft.isTolerated = quoted && kind.toleratesMisfits;
    draft.isolated = kind.ops.has(Trait.ISOLATED);
    draft.defaultNamespace = kind.defaultNamespace.isEmpty() ? around : kind.defaultNamespace;
    draft.custom = !quoted;
    FormParser form = forms.get(depth - 1);
    if (quoted) {
      generic(form, draft, kind);
    } else if (kind.syntax == null || !kind.syntax.parse(form)) {
      throw unknownForm(draft);
    } else if (form.untyped() != 0) {
      throw form.error(
          "the form of " + Source.quote(draft.name) + " must give each operand a type");
    }
  }

  private Kind kind(int end, boolean quoted) {
    int start = in.offset();
    Kind kind = kinds.get(start, end);
    if (kind == null) {
      String name = quoted ? in.string() : in.take(end);
      if (name.isEmpty()) {
        throw in.source.error(start, "the name of an op cannot be empty");
      }
      kind = new Kind(graph, name);
      kinds.put(start, end, kind);
    }
    in.moveTo(end);
    return kind;
  }

  /** A name with no dot is of the default dialect of the ops around it, or else is built in. */
  private Kind withNamespace(Kind bare, String around) {
    String name = bare.ops.name();
    if (name.indexOf('.') >= 0) {
      return bare;
    }
    Kind kind = completed(around, name);
    if (!kind.ops.isRegistered()) {
      kind = completed(BUILTIN, name);
    }
    return kind.ops.isRegistered() ? kind : bare;
  }

  private Kind completed(String namespace, String name) {
    return completedKinds.computeIfAbsent(namespace + "." + name, full -> new Kind(graph, full));
  }

  private void generic(FormParser form, Draft draft, Kind kind) {
    form.parenthesizedOperands();
    for (boolean more = in.accept('['); more; more = in.continues(']')) {
      form.successor();
    }
    if (in.accept('<')) {
      properties(draft, kind);
    }
    for (boolean more = in.accept('('); more; more = in.continues(')')) {
      form.region();
    }
    if (draft.properties != null && form.isAtBrace()) {
      int start = in.offset();
      Attributes plain = Spelling.beside(draft.properties, parser.attributes.dictionary());
      draft.attributes = parser.unite(draft.attributes, plain, start);
    } else {
      form.dictionary();
    }
    form.signature();
  }

  /** An op that no dialect defines may have any attribute there, and its own choice of keys. */
  @SuppressWarnings("ReferenceEquality") // It only saves noting the same keys again.
  private void properties(Draft draft, Kind kind) {
    if (kind.ops.isRegistered() || in.peek() == '{') {
      draft.attributes = in.peek() == '#' ? aliasedDictionary() : parser.attributes.dictionary();
    } else {
      draft.attributes = Spelling.asProperties(parser.attributes.attribute());
    }
    in.expect('>');
    if (!kind.ops.isRegistered()) {
      draft.properties = draft.attributes;
    }
    if (draft.attributes != kind.properties) {
      kind.properties = draft.attributes;
      Spelling.of(graph).addProperties(kind.ops.name(), draft.attributes.names());
    }
  }

  private Attributes aliasedDictionary() {
    int start = in.offset();
    if (parser.attributes.attribute() instanceof Attributes dictionary) {
      return dictionary;
    }
    throw in.source.expected(start, "a dictionary");
  }

  private InputException unknownForm(Draft draft) {
    String name = Source.quote(draft.name);
    return draft.name.contains(".")
        ? in.source.misfit(draft.offset, "cannot read the custom form of " + name)
        : noOp(draft);
  }

  /** Such text is the rest of the op before it, if that is in custom form and ends on its line. */
  private InputException noOp(Draft draft) {
    draft.custom = draft.offset == afterCustom && !in.source.startsLine(draft.offset);
    draft.name = customName;
    return in.source.expected(draft.offset, "an op");
  }

  /** Names the op that was being read when {@code error} was thrown, if it is in custom form. */
  InputException explain(SyntaxException error) {
    boolean inCustomForm = depth > 0 && drafts.get(depth - 1).custom;
    return inCustomForm ? error.inCustomForm(drafts.get(depth - 1).name) : error;
  }

  private Op close(Draft draft) {
    depth--;
    operands.clear();
    for (int i = 0; i < draft.operands.size(); i++) {
      operands.add(parser.values.use(draft.operands.get(i), draft.operandTypes.get(i)));
    }
    Op op =
        graph.newOp(draft.name, operands, draft.resultTypes, draft.attributes, Location.UNKNOWN);
    if (!draft.regions.isEmpty()) {
      op.addRegions(draft.regions);
    }
    if (!draft.successors.isEmpty()) {
      op.setSuccessors(draft.successors);
    }
    note(op, draft.properties, draft.known, draft.isTolerated);
    return op;
  }

  private void note(
      Op op, @Nullable Attributes properties, boolean isChecked, boolean isTolerated) {
    if (properties != null) {
      Spelling.of(graph).setProperties(op, properties);
    }
    if (isChecked) {
      known.add(op);
    }
    if (isTolerated) {
      tolerated.add(op);
    }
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
