package dev.settle.sharding.program;

import static java.util.Objects.requireNonNull;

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
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the draft of a program from its templates. A constant expression is not made where it
 * stands: its place is kept, and each user that comes later puts a copy there.
 */
final class Expansion {
  final Templates templates;
  final Draft draft;
  private final Set<Template> called = new HashSet<>();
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
    return new Frame(path, isConstant, called.add(path.template()));
  }

  /** Adds the ops of a block before {@code end}, all but its terminator, which it returns. */
  Node expandBody(List<Node> body, Frame frame, Scope scope, Place end) {
    int last = body.size() - 1;
    for (int i = 0; i < last; i++) {
      Node node = body.get(i);
      if (node.sharing == Sharing.SHARED) {
        share(node, expand(node, read(node, frame), frame, scope, end), frame);
      } else if (node.results.length > 0) {
        frame.places[node.results[0]] = end.addBefore(scope);
        for (int result : node.results) {
          frame.values[result] = null;
        }
      }
    }
    return body.get(last);
  }

  private static void share(Node node, DraftValue[] results, Frame frame) {
    for (int i = 0; i < results.length; i++) {
      frame.values[node.results[i]] = results[i];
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
        operands[i] = new Copy(frame, false).of(number);
      }
    }
    return operands;
  }

  private DraftValue shared(int number, Node user, Frame frame) {
    DraftValue value = frame.values[number];
    if (value != null) {
      return value;
    }
    if (frame.local(number).copied == null) {
      throw new InputException(
          user.op.location(), user.op.name() + " reads a value that is not defined before it");
    }
    return new Copy(frame, true).of(number);
  }

  private DraftValue[] expand(
      Node node, DraftValue[] operands, Frame frame, Scope scope, Place end) {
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

  /** One copy of a constant expression. Its scalars are the originals, which all copies share. */
  private final class Copy {
    private final Frame frame;
    private final boolean isOriginal;
    private final Map<Integer, DraftValue> made = new HashMap<>();

    Copy(Frame frame, boolean isOriginal) {
      this.frame = frame;
      this.isOriginal = isOriginal;
    }

    /** Makes the expression of a local value, operands first. */
    DraftValue of(int number) {
      Deque<Node> pending = new ArrayDeque<>(4);
      pending.push(requireNonNull(frame.local(number).copied));
      while (!pending.isEmpty()) {
        Node missing = firstMissingOperand(pending.element());
        if (missing == null) {
          make(pending.pop());
        } else {
          pending.push(missing);
        }
      }
      return requireNonNull(isOriginal ? frame.values[number] : made.get(number));
    }

    private @Nullable Node firstMissingOperand(Node node) {
      for (int operand : node.operands) {
        Local local = frame.local(operand);
        boolean missing =
            isOriginal
                ? frame.values[operand] == null
                : !local.isScalar() && !made.containsKey(operand);
        if (missing) {
          return local.copied;
        }
      }
      return null;
    }

    private void make(Node node) {
      Place place = requireNonNull(frame.places[node.results[0]]);
      DraftValue[] results = expand(node, operands(node), frame, place.scope, place);
      if (isOriginal) {
        share(node, results, frame);
      }
      for (int i = 0; i < results.length; i++) {
        made.put(node.results[i], results[i]);
      }
      for (Node group : node.groups) {
        expand(group, operands(group), frame, place.scope, place);
      }
    }

    private DraftValue[] operands(Node node) {
      DraftValue[] operands = new DraftValue[node.operands.length];
      for (int i = 0; i < operands.length; i++) {
        int number = node.operands[i];
        DraftValue copy = frame.local(number).isScalar() ? null : made.get(number);
        operands[i] = copy == null ? shared(number, node, frame) : copy;
      }
      return operands;
    }
  }
}
