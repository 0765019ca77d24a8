package dev.settle.placer.workgraph;

import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
public record Callee(String role, Body function, Style style, int firstInput) {
  /** How TensorFlow runs the function. */
  public enum Style {
    /** The body is placed like a graph, and may span devices. */
    PARTITIONED,
    /** The function's name is the op. The body runs where the call does, as far as it can. */
    BY_NAME,
    /** It belongs to an {@code If}, {@code Case} or {@code While}, and runs on that op's device. */
    CONTROL_FLOW,
    /** A dataset or a batching op calls it. The body is placed like a graph. */
    CALLBACK
  }

  /** Returns the functions that a node runs. One that the library lacks is left out. */
  public static List<Callee> of(Node node, Model model) {
    if (node.op().attributes().symbols().isEmpty()) {
      return List.of();
    }
    List<Callee> calls = new ArrayList<>();
    for (Target target : targets(node)) {
      Body body = model.function(target.function).orElse(null);
      if (body != null) {
        calls.add(new Callee(target.role, body, target.style, target.firstInput(node, body)));
      }
    }
    return calls;
  }

  /** Returns whether the library has every function that a node runs. */
  public static boolean areAllPresent(Node node, Model model) {
    return of(node, model).size() == targets(node).size();
  }

  /** Returns what the names of the body's nodes are prefixed with, such as {@code loop/body/}. */
  public String path(Node caller) {
    return role.isEmpty() ? caller.name() + "/" : caller.name() + "/" + role + "/";
  }

  private record Target(String role, String function, Style style) {
    /** The last arguments of a function are always the last inputs of its node. */
    int firstInput(Node node, Body body) {
      int inputs = node.inputCount();
      if (style == Style.CALLBACK) {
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

  private static List<Target> targets(Node node) {
    if (node.signature().isFunction()) {
      return List.of(new Target("", node.type(), Style.BY_NAME));
    }
    return switch (node.type()) {
      case "PartitionedCall", "StatefulPartitionedCall" ->
          List.of(new Target("", named(node, "f"), Style.PARTITIONED));
      case "If", "StatelessIf" ->
          List.of(
              controlFlow(node, "then", "then_branch"), controlFlow(node, "else", "else_branch"));
      case "While", "StatelessWhile" ->
          List.of(controlFlow(node, "cond", "cond"), controlFlow(node, "body", "body"));
      case "For" -> List.of(controlFlow(node, "body", "body"));
      case "Case", "StatelessCase" -> branches(node);
      default -> callbacks(node);
    };
  }

  private static Target controlFlow(Node node, String role, String attribute) {
    return new Target(role, named(node, attribute), Style.CONTROL_FLOW);
  }

  private static List<Target> branches(Node node) {
    List<Target> branches = new ArrayList<>();
    for (NameAttrList branch : value(node, "branches").getList().getFuncList()) {
      branches.add(new Target("branch" + branches.size(), branch.getName(), Style.CONTROL_FLOW));
    }
    return branches;
  }

  private static List<Target> callbacks(Node node) {
    List<Target> callbacks = new ArrayList<>();
    Optional<OpDef> op = node.signature().definition();
    if (op.isPresent()
        && (node.type().contains("Dataset") || node.type().equals("BatchFunction"))) {
      for (OpDef.AttrDef attribute : op.get().getAttrList()) {
        if (attribute.getType().equals("func")) {
          callbacks.add(
              new Target(attribute.getName(), named(node, attribute.getName()), Style.CALLBACK));
        }
      }
    }
    return callbacks;
  }

  private static String named(Node node, String attribute) {
    return value(node, attribute).getFunc().getName();
  }

  private static AttrValue value(Node node, String attribute) {
    return node.attribute(attribute).orElse(AttrValue.getDefaultInstance());
  }
}
