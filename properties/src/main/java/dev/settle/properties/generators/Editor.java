package dev.settle.properties.generators;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.core.FuncDialect;
import dev.settle.graph.dialect.tensorflow.TfDeviceDialect;
import dev.settle.graph.dialect.tensorflow.TfExecutorDialect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Makes one random edit, or a few at once, of every kind that keeps a graph valid. */
final class Editor {
  private final Draft draft;
  private final Tape tape;
  private final Scope choices;

  Editor(Draft draft, Tape tape) {
    this.draft = draft;
    this.tape = tape;
    this.choices = new Scope(draft, tape, Builder.atEnd(draft.graph.body()), List::of);
  }

  String edit() {
    List<String> done = new ArrayList<>(List.of(editOnce()));
    int more = choices.oneIn(4) ? 2 : 0;
    for (Tape further : tape.block(more, more)) {
      done.add(new Editor(draft, further).editOnce());
    }
    return String.join(", and ", done);
  }

  /** Makes an edit that presumes nothing of a graph's ops, and leaves the names of its values. */
  String editAnyGraph() {
    List<Supplier<Optional<String>>> kinds =
        List.of(
            () -> pick(op -> true).map(this::setDevice),
            () -> pick(op -> op.is("arith.constant")).map(this::changeConstant),
            () -> pickFunction().map(Editor::changeVisibility),
            () -> pick(op -> op.operandCount() > 0).flatMap(this::rewire),
            () -> pick(op -> isStatement(op) && op.resultCount() > 0).flatMap(this::erase));
    return choices.oneOf(kinds).get().orElse("change nothing");
  }

  /** Edits plain ops and operands of any graph, as a compiler does between two solves. */
  String editPlainOps() {
    List<Supplier<Optional<String>>> kinds =
        List.of(
            () -> pick(op -> true).map(this::setDevice),
            () -> pick(op -> op.operandCount() > 0).flatMap(this::rewire),
            () -> pick(op -> op.operandCount() > 0 && !isPlain(op)).flatMap(this::rewire),
            () -> pick(Editor::isPlain).map(this::duplicate),
            () -> pick(Editor::isPlain).map(this::duplicate),
            () -> pick(Editor::isPlain).flatMap(this::erase),
            () -> pick(Editor::isPlain).flatMap(this::move));
    return choices.oneOf(kinds).get().orElse("change nothing");
  }

  private static boolean isPlain(Op op) {
    return isStatement(op)
        && op.regions().isEmpty()
        && op.attributes().symbols().isEmpty()
        && !op.attributes().has(Func.SYMBOL_NAME)
        && !op.name().startsWith("tf_executor.");
  }

  /**
   * Puts a copy after an op. It may read the op's results, and may take over some of their uses.
   */
  private String duplicate(Op op) {
    Op copy = Builder.after(op).copy(op);
    for (Value result : op.results()) {
      result.replaceUsesWith(copy.result(result.index()), use -> !choices.oneIn(4));
      for (Use input : copy.inputs()) {
        if (input.value().type().equals(result.type()) && !choices.oneIn(3)) {
          input.set(result);
        }
      }
    }
    return "duplicate " + op;
  }

  private String editOnce() {
    List<Supplier<Optional<String>>> kinds =
        List.of(
            () -> pick(op -> true).map(this::setDevice),
            () ->
                pick(op -> op.device().isPresent() && !op.is(TfDeviceDialect.LAUNCH))
                    .map(Editor::removeDevice),
            () ->
                pick(op -> op.is("arith.constant") || op.is("tf.Const")).map(this::changeConstant),
            () -> pick(op -> !lookalikes(op).isEmpty()).map(this::copyAttributes),
            () -> pickFunction().map(this::placeArgumentOrResult),
            () -> pickFunction().map(Editor::changeVisibility),
            () -> pick(op -> op.operandCount() > 0).flatMap(this::rewire),
            () -> pick(op -> !op.block().owner().is(ExecutorGraphs.GRAPH)).map(this::insertBefore),
            () -> pick(Editor::isStatement).flatMap(this::erase),
            () -> pick(op -> isStatement(op) && op.regions().isEmpty()).flatMap(this::move),
            () -> pick(op -> !op.successors().isEmpty()).map(this::redirect),
            () -> pick(this::isReplaceableExit).map(this::replaceExit));
    String done = choices.oneOf(kinds).get().orElse("change nothing");
    draft.credit(tape);
    Program.nameValues(draft.graph);
    return done;
  }

  private String setDevice(Op op) {
    String device = choices.device();
    op.setDevice(device);
    return "put " + op + " on " + device;
  }

  private static String removeDevice(Op op) {
    op.removeAttribute(Op.DEVICE);
    return "remove the device of " + op;
  }

  private String changeConstant(Op op) {
    // The new constant is made in a graph of its own, since only an attribute is to change here.
    Draft scratch = new Draft(draft.vocabulary);
    Scope scope = new Scope(scratch, tape, Builder.atEnd(scratch.graph.body()), List::of);
    Op other = Sources.add(scope, op.result(0).type()).owner();
    other.attributes().get("value").ifPresent(value -> op.setAttribute("value", value));
    return "change the value of " + op;
  }

  /** This changes predicates, callees and the attributes of a user's ops, with no word of them. */
  private String copyAttributes(Op op) {
    Op other = draft.pickOp(tape, lookalikes(op));
    other.attributes().toMap().forEach(op::setAttribute);
    return "give " + op + " the attributes of " + other;
  }

  private List<Op> lookalikes(Op op) {
    return ops(
        other ->
            other.is(op.name())
                && !other.attributes().equals(op.attributes())
                && other.successors().isEmpty()
                && other.regions().size() == op.regions().size()
                && Builder.typesOf(other.operands()).equals(Builder.typesOf(op.operands()))
                && Builder.typesOf(other.results()).equals(Builder.typesOf(op.results())));
  }

  private String placeArgumentOrResult(Func function) {
    Functions.placeArgumentOrResult(choices, function);
    return "place an argument or result of " + function;
  }

  private static String changeVisibility(Func function) {
    if (function.isPublic()) {
      function.op().setAttribute(Func.VISIBILITY, Attribute.of("private"));
    } else {
      function.op().removeAttribute(Func.VISIBILITY);
    }
    return "change the visibility of " + function;
  }

  private Optional<String> rewire(Op op) {
    Use use = choices.oneOf(op.inputs());
    return substitute(use.value(), op)
        .map(
            value -> {
              use.set(value);
              return "make " + value + " operand " + use.index() + " of " + op;
            });
  }

  private String insertBefore(Op op) {
    List<Value> old = visibleAt(op);
    before(op).fill(1, 1, draft.vocabulary::addAny);
    for (Use use : op.inputs()) {
      visibleAt(op).stream()
          .filter(value -> !old.contains(value) && value.type().equals(use.value().type()))
          .reduce((earlier, later) -> later)
          .ifPresent(use::set);
    }
    return "add ops before " + op;
  }

  private Optional<String> erase(Op op) {
    Map<Value, Value> substitutes = new LinkedHashMap<>();
    for (Value result : op.results()) {
      Optional<Value> substitute = substitute(result, op);
      if (result.hasUses() && substitute.isEmpty()) {
        return Optional.empty();
      }
      substitute.ifPresent(value -> substitutes.put(result, value));
    }
    substitutes.forEach(Value::replaceUsesWith);
    op.erase();
    return Optional.of("erase " + op);
  }

  /** Moves an op to just before its one user, which may be in another block or on a launch. */
  private Optional<String> move(Op op) {
    List<Op> users =
        op.results().stream()
            .flatMap(result -> result.uses().stream())
            .map(Use::user)
            .distinct()
            .toList();
    if (users.size() != 1
        || op.name().startsWith("tf_executor.")
        || users.get(0).block().owner().is(ExecutorGraphs.GRAPH)) {
      return Optional.empty();
    }
    op.moveBefore(users.get(0));
    return Optional.of("move " + op + " to its user");
  }

  private String redirect(Op branch) {
    List<Block> targets = new ArrayList<>(branch.successors());
    int way = choices.choose(targets.size());
    List<Type> types = Builder.typesOf(targets.get(way).arguments());
    targets.set(
        way,
        choices.oneOf(
            branch.block().region().blocks().stream()
                .filter(
                    block -> !block.isEntry() && Builder.typesOf(block.arguments()).equals(types))
                .toList()));
    branch.setSuccessors(targets);
    return "redirect a " + branch;
  }

  private boolean isReplaceableExit(Op op) {
    return draft.vocabulary.hasUnknownFlow()
        && op.next().isEmpty()
        && op.successors().isEmpty()
        && Func.of(op.block().owner()).isPresent();
  }

  /** Turns a function's return into an unknown terminator, or the other way round. */
  private String replaceExit(Op exit) {
    Func function = new Func(exit.block().owner());
    String done = "replace the " + exit + " of " + function;
    if (exit.isReturn()) {
      UnknownOps.exit(before(exit));
    } else {
      before(exit).end("func.return", function.type().results().castToList());
    }
    exit.erase();
    return done;
  }

  /** A token ties two particular ops together, so nothing can stand in for it. */
  private Optional<Value> substitute(Value value, Op place) {
    return value.type().equals(TfExecutorDialect.TOKEN)
        ? Optional.empty()
        : before(place).existing(value.type());
  }

  private static boolean isStatement(Op op) {
    return op.next().isPresent() && !op.name().startsWith("tf_executor.NextIteration");
  }

  private Scope before(Op op) {
    return new Scope(draft, tape, Builder.before(op), () -> visibleAt(op));
  }

  /**
   * Of the other blocks of a region, only the first is sure to dominate, whatever is redirected.
   */
  private static List<Value> visibleAt(Op place) {
    List<Value> values = new ArrayList<>();
    for (Op op = place; op.parent().isPresent() && Func.of(op).isEmpty(); op = op.block().owner()) {
      List<Value> here = definedBefore(op.block(), op);
      if (!op.block().isEntry()) {
        here.addAll(0, definedBefore(op.block().region().entry(), op));
      }
      if (op != place) {
        here.removeIf(value -> value.type().isControl());
      }
      values.addAll(0, here);
    }
    return values;
  }

  private static List<Value> definedBefore(Block block, Op end) {
    List<Value> values = new ArrayList<>(block.arguments());
    block.ops().stream().takeWhile(op -> op != end).forEach(op -> values.addAll(op.results()));
    return values;
  }

  private Optional<Op> pick(Predicate<Op> suits) {
    return choices.pick(ops(suits));
  }

  private Optional<Func> pickFunction() {
    return choices
        .pick(draft.graph.functions().stream().filter(Func::hasBody).map(Func::op).toList())
        .map(Func::new);
  }

  private List<Op> ops(Predicate<Op> suits) {
    return draft.graph.ops().stream()
        .filter(op -> !op.is(OpGraph.MODULE) && !op.is(FuncDialect.FUNC) && suits.test(op))
        .toList();
  }
}
