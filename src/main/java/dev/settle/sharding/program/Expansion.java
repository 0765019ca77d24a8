package dev.settle.sharding.program;

import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Type;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.sharding.program.DraftOp.Place;
import dev.settle.sharding.program.DraftOp.Scope;
import dev.settle.sharding.program.DraftValue.Use;
import dev.settle.sharding.program.Node.Sharing;
import dev.settle.sharding.program.OpInstance.Kind;
import dev.settle.sharding.program.Template.Local;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the draft of a program from its templates. A constant expression is not made where it
 * stands: its place is kept, and each user that comes later puts a copy there.
 */
final class Expansion {
  final Templates templates;
  final Draft draft;
  private long opCount;

  private Expansion(Templates templates, Template entry) {
    this.templates = templates;
    this.draft = new Draft(entry, templates.rules);
  }

  static Draft of(Templates templates, Func entry) {
    Expansion expansion = new Expansion(templates, templates.of(entry, entry.op(), 0));
    expansion.expandEntry(entry);
    for (DraftValue value : expansion.draft.reversed) {
      value.reverseUses();
    }
    return expansion.draft;
  }

  private void expandEntry(Func entry) {
    Scope scope = draft.end.scope;
    Frame frame = new Frame(scope.path, false, true);
    Place start = draft.end.addBefore(scope);
    for (int i = 0; i < entry.arguments().size(); i++) {
      DraftValue argument = newValue(frame, i, null);
      argument.anchor = start;
      frame.values[i] = argument;
      draft.arguments.add(argument);
    }
    Node last = expandBody(scope.path.template().body, frame, scope, draft.end);
    DraftOp exit = add(last, scope, draft.end);
    DraftValue[] returned = read(last, frame);
    for (int i = 0; i < returned.length; i++) {
      Type type = returned[i].type;
      DraftOp tie =
          new DraftOp(
              Kind.RESULT, last.op, ShardingRole.OTHER, draft.rules.identity(type, 1, 1), scope);
      tie.moveTo(draft.end.addBefore(scope));
      DraftValue result = draft.newValue(type, tie, scope.path, -1);
      result.annotation = templates.annotations.functionResult(entry, i).orElse(null);
      tie.operands = new Use[] {new Use(returned[i], tie, exit)};
      tie.results = new DraftValue[] {result};
      draft.results.add(result);
      draft.rows.addResult(result.number);
    }
  }

  /** Starts a copy of the callee of a call. */
  Frame enter(Frame caller, Node call) {
    CallPath path = caller.path.callee(call.call);
    boolean isConstant = caller.isConstant || call.sharing != Sharing.SHARED;
    boolean isOriginal =
        caller.isOriginal && !isConstant && call.op.equals(path.template().firstCall);
    return new Frame(path, isConstant, isOriginal);
  }

  /** Adds the ops of a block before {@code end}, all but its terminator, which it returns. */
  Node expandBody(List<Node> body, Frame frame, Scope scope, Place end) {
    int last = body.size() - 1;
    for (int i = 0; i < last; i++) {
      expandOrKeepPlace(body.get(i), frame, scope, end);
    }
    return body.get(last);
  }

  private void expandOrKeepPlace(Node node, Frame frame, Scope scope, Place end) {
    if (node.sharing == Sharing.SHARED) {
      node.bind(expand(node, read(node, frame), frame, scope, end), frame.values);
    } else if (node.results.length > 0) {
      frame.places[node.results[0]] = end.addBefore(scope);
      node.unbind(frame.values);
    }
  }

  /** Returns the operands of an op that is no constant, with a private copy of each that is. */
  DraftValue[] read(Node node, Frame frame) {
    DraftValue[] operands = new DraftValue[node.operands.length];
    for (int i = 0; i < operands.length; i++) {
      int number = node.operands[i];
      Local local = frame.local(number);
      if (local.copied == null || local.isScalar()) {
        operands[i] = shared(number, node, frame);
      } else {
        operands[i] = ConstantCopy.fresh(this, frame, number);
      }
    }
    return operands;
  }

  /** Returns the one value that all users of a local share. A constant is made at its first use. */
  DraftValue shared(int number, Node user, Frame frame) {
    DraftValue value = frame.values[number];
    if (value != null) {
      return value;
    }
    if (frame.local(number).copied == null) {
      throw new InputException(
          user.op.location(), user.op.name() + " reads a value that is not defined before it");
    }
    return ConstantCopy.original(this, frame, number);
  }

  /** Adds an op before {@code end}, and returns the values that stand for its results. */
  DraftValue[] expand(Node node, DraftValue[] operands, Frame frame, Scope scope, Place end) {
    DraftOp op = add(node, scope, end);
    if (node.edges != null) {
      return new FlowExpansion(this, node, op, frame, end).expand(operands);
    }
    op.operands = new Use[operands.length];
    for (int i = 0; i < operands.length; i++) {
      op.operands[i] = new Use(operands[i], op, op);
    }
    op.results = new DraftValue[node.results.length];
    for (int i = 0; i < op.results.length; i++) {
      op.results[i] = newValue(frame, node.results[i], op);
      op.results[i].anchor = op.place;
    }
    if (node.role == ShardingRole.CONSTRAINT || node.role == ShardingRole.GROUP) {
      draft.directives.add(op);
    }
    return op.results;
  }

  /** Adds an op before {@code end}, as yet with no operands or results. */
  DraftOp add(Node node, Scope scope, Place end) {
    Templates.checkSize(node.op, ++opCount + draft.values.size());
    DraftOp op = new DraftOp(node.kind, node.op, node.role, node.rule, scope);
    op.moveTo(end.addBefore(scope));
    return op;
  }

  DraftValue newValue(Frame frame, int number, @Nullable DraftOp definer) {
    Local local = frame.local(number);
    DraftValue value = draft.newValue(local.type, definer, frame.path, number);
    value.annotation = local.annotation;
    value.isConstantCopy = frame.isConstant || local.copied != null;
    return value;
  }
}
