package dev.settle.graph.dialect.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.List;

/** Prints the custom forms of the {@code tf_device} dialect. */
final class DevicePrinter {
  private DevicePrinter() {}

  /** Prints a well-formed op, or prints nothing and returns false. */
  static boolean print(OpPrinter out, Op op) {
    return switch (op.name()) {
      case DeviceReader.RETURN -> {
        out.add(op.name()).otherAttributes(op).optionalTypedValues(op.operands());
        yield true;
      }
      case "tf_device.replicate" -> replicate(out, op);
      case "tf_device.remote_run" -> remoteRun(out, op);
      case "tf_device.send" -> channel(out, op, op.operand(0), "dst_host");
      case "tf_device.receive" -> channel(out, op, op.result(0), "src_host");
      default -> false;
    };
  }

  private static boolean remoteRun(OpPrinter out, Op op) {
    if (op.attributes().text("host").isEmpty()
        || op.attributes().get("callee", Attribute.Symbol.class).isEmpty()) {
      return false;
    }
    out.add(op.name()).add(" ").attribute(op, "host").add(" ").attribute(op, "callee");
    out.add("(").values(op.operands()).add(")").otherAttributes(op, "host", "callee");
    out.add(" : ").signature(op.operands(), op.results());
    return true;
  }

  private static boolean channel(OpPrinter out, Op op, Value sent, String host) {
    if (op.attributes().text("key").isEmpty()
        || op.attributes().text(host).isEmpty()
        || op.operandCount() + op.resultCount() != 1) {
      return false;
    }
    out.add(op.name()).add(" ").values(op.operands()).add(op.operandCount() == 0 ? "" : " ");
    out.attribute(op, "key").add(" ").attribute(op, host).otherAttributes(op, "key", host);
    out.add(" : ").type(sent.type());
    return true;
  }

  private static boolean replicate(OpPrinter out, Op op) {
    int replicas = (int) op.attributes().integer("n").orElseThrow();
    int replicated = TfDeviceDialect.replicatedArguments(op);
    List<Value> arguments = op.region(0).entry().arguments();
    List<List<Value>> groups = groups(op, replicas, replicated);
    Op exit = op.region(0).entry().last().orElseThrow();
    boolean typesFollow =
        arguments.stream().allMatch(argument -> areLike(groups.get(argument.index()), argument))
            && op.results().stream()
                .allMatch(
                    result -> result.type().equals(exit.operand(result.index() / replicas).type()));
    if (!typesFollow) {
      return false;
    }
    out.add(op.name());
    for (Value argument : arguments) {
      boolean bracketed = argument.index() < replicated;
      out.add(argument.index() == 0 ? "(" : ", ").add(bracketed ? "[" : "");
      out.values(groups.get(argument.index()))
          .add(bracketed ? "] as " : " as ")
          .parameter(argument);
    }
    out.add(arguments.isEmpty() ? "" : ")").otherAttributes(op, Segments.OPERANDS).add(" ");
    out.body(op.region(0));
    return true;
  }

  /** Returns the operands of each block argument. */
  private static List<List<Value>> groups(Op op, int replicas, int replicated) {
    List<Value> operands = op.operands();
    List<List<Value>> groups = new ArrayList<>();
    int start = 0;
    while (start < operands.size()) {
      int size = groups.size() < replicated ? replicas : 1;
      groups.add(operands.subList(start, start + size));
      start += size;
    }
    return groups;
  }

  private static boolean areLike(List<Value> values, Value model) {
    return values.stream().allMatch(value -> value.type().equals(model.type()));
  }
}
