package dev.settle.placer.workgraph;

import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.List;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.NameAttrList;
import org.tensorflow.proto.OpDef;

/**
 * One function that a node runs.
 *
 * @param role which of the node's functions it is, such as {@code then}; empty for a plain call
 * @param firstInput the node's input that becomes the function's first argument. It is negative if
 *     the op itself supplies the first arguments, as a dataset does.
 */
public record Callee(String role, Body function, CallKind kind, int firstInput) {
  /** Returns the functions that a node runs. One that the library lacks is left out. */
  public static List<Callee> of(Node node, Model model) {
    if (node.op().attributes().symbols().isEmpty()) {
      return List.of();
    }
    List<Callee> calls = new ArrayList<>();
    CallKind kind = CallKind.of(node);
    for (Target target : targets(node, kind)) {
      Body body = model.function(target.function).orElse(null);
      if (body != null) {
        calls.add(new Callee(target.role, body, kind, target.firstInput(node, kind, body)));
      }
    }
    return calls;
  }

  /** Returns whether the library has every function that a node runs. */
  public static boolean areAllPresent(Node node, Model model) {
    return of(node, model).size() == targets(node, CallKind.of(node)).size();
  }

  /** Returns what the names of the body's nodes are prefixed with, such as {@code loop/body/}. */
  public String path(Node caller) {
    return role.isEmpty() ? caller.name() + "/" : caller.name() + "/" + role + "/";
  }

  private record Target(String role, String function) {
    /** The last arguments of a function are always the last inputs of its node. */
    int firstInput(Node node, CallKind kind, Body body) {
      int inputs = node.inputCount();
      if (kind == CallKind.CALLBACK) {
        inputs = endOfCaptures(node);
      }
      return inputs - body.definition().orElseThrow().getInputArgCount();
    }

    /** A dataset's captured tensors are followed by its settings, such as a batch size. */
    private int endOfCaptures(Node node) {
      int end = 0;
      for (int input = 0; input < node.inputCount(); input++) {
        OpDef.ArgDef declared =
            node.signature().inputArgument(input).orElse(OpDef.ArgDef.getDefaultInstance());
        if (!declared.getTypeListAttr().isEmpty() && (end == 0 || isCapturedFor(declared))) {
          end = input + 1;
        }
      }
      return end;
    }

    private boolean isCapturedFor(OpDef.ArgDef declared) {
      String name = declared.getName();
      return name.startsWith(role) || name.startsWith("other_") || name.startsWith("captured_");
    }
  }

  private static List<Target> targets(Node node, CallKind kind) {
    return switch (kind) {
      case BY_NAME -> List.of(new Target("", node.type()));
      case PARTITIONED -> List.of(target(node, "", "f"));
      case IF -> List.of(target(node, "then", "then_branch"), target(node, "else", "else_branch"));
      case CASE -> branches(node);
      case WHILE -> List.of(target(node, "cond", "cond"), target(node, "body", "body"));
      case FOR -> List.of(target(node, "body", "body"));
      case CALLBACK -> callbacks(node);
      case NONE -> List.of();
    };
  }

  private static List<Target> branches(Node node) {
    List<Target> branches = new ArrayList<>();
    for (NameAttrList branch : value(node, "branches").getList().getFuncList()) {
      branches.add(new Target("branch" + branches.size(), branch.getName()));
    }
    return branches;
  }

  private static List<Target> callbacks(Node node) {
    List<Target> callbacks = new ArrayList<>();
    for (OpDef.AttrDef attribute : node.signature().definition().orElseThrow().getAttrList()) {
      if (attribute.getType().equals("func")) {
        callbacks.add(target(node, attribute.getName(), attribute.getName()));
      }
    }
    return callbacks;
  }

  private static Target target(Node node, String role, String attribute) {
    return new Target(role, value(node, attribute).getFunc().getName());
  }

  private static AttrValue value(Node node, String attribute) {
    return node.attribute(attribute).orElse(AttrValue.getDefaultInstance());
  }
}
