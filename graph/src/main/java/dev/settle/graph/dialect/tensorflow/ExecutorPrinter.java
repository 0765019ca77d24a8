package dev.settle.graph.dialect.tensorflow;

import static dev.settle.graph.dialect.tensorflow.ExecutorReader.CONTROL;
import static dev.settle.graph.dialect.tensorflow.ExecutorReader.INDEX;
import static dev.settle.graph.dialect.tensorflow.ExecutorReader.PREDICATE;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.Verifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Prints the custom forms of the {@code tf_executor} dialect. */
final class ExecutorPrinter {
  private final OpPrinter out;
  private final Op op;

  private ExecutorPrinter(OpPrinter out, Op op) {
    this.out = out;
    this.op = op;
  }

  /** Prints a well-formed op, or prints nothing and returns false. */
  static boolean print(OpPrinter out, Op op) {
    return new ExecutorPrinter(out, op).print();
  }

  private boolean print() {
    return switch (op.name()) {
      case "tf_executor.graph" -> graph();
      case "tf_executor.island" -> island();
      case ExecutorReader.FETCH, ExecutorReader.YIELD -> {
        out.add(op.name()).optionalTypedValues(op.operands()).otherAttributes(op);
        yield true;
      }
      case "tf_executor.Switch" ->
          withEitherType(has(List.of(data(), PREDICATE), List.of(data(), data(), CONTROL)));
      case "tf_executor.Merge" -> merge();
      case "tf_executor.LoopCond" -> withEitherType(passesThrough());
      case "tf_executor.Exit" -> passesThrough() && withEitherType(true);
      case "tf_executor._SwitchN" -> manyWaySwitch();
      case "tf_executor.Enter" -> enter();
      case "tf_executor.NextIteration.Source" -> source();
      case "tf_executor.NextIteration.Sink" -> sink();
      case "tf_executor.ControlTrigger" -> trigger();
      default -> false;
    };
  }

  private Type data() {
    return op.operand(0).type();
  }

  /** Returns whether the operands are {@code data} and then controls, and the results as given. */
  private boolean has(List<Type> data, List<Type> results) {
    if (op.operandCount() < data.size() || op.resultCount() != results.size()) {
      return false;
    }
    for (int i = 0; i < op.operandCount(); i++) {
      Type wanted = i < data.size() ? data.get(i) : CONTROL;
      if (!wanted.equals(op.operand(i).type()) || wanted instanceof Type.Signature) {
        return false;
      }
    }
    for (int i = 0; i < results.size(); i++) {
      if (!results.get(i).equals(op.result(i).type())) {
        return false;
      }
    }
    return true;
  }

  private boolean passesThrough() {
    return has(List.of(data()), List.of(data(), CONTROL));
  }

  private Op exit() {
    return op.region(0).entry().last().orElseThrow();
  }

  private boolean graph() {
    List<Type> fetched = Builder.typesOf(exit().operands());
    if (op.operandCount() > 0
        || !has(List.of(), fetched.stream().takeWhile(type -> !type.isControl()).toList())) {
      return false;
    }
    out.add("tf_executor.graph ");
    out.body(op.region(0));
    out.otherAttributes(op);
    return true;
  }

  private boolean island() {
    List<Type> results = new ArrayList<>(Builder.typesOf(exit().operands()));
    results.add(CONTROL);
    if (!has(List.of(), results)) {
      return false;
    }
    out.add(op.name());
    if (op.operandCount() > 0) {
      out.add("(").values(op.operands()).add(")");
    }
    Op first = op.region(0).entry().first().orElseThrow();
    if (wraps(first)) {
      out.add(" wraps ");
      out.generic(first);
    } else {
      out.add(" ");
      out.body(op.region(0));
      out.otherAttributes(op);
    }
    return true;
  }

  /** The short form has room for one location, and for no attributes of the island or the yield. */
  private boolean wraps(Op first) {
    Op exit = exit();
    return first.next().orElse(null) == exit
        && goOnlyTo(first, exit)
        && op.attributes().isEmpty()
        && exit.attributes().isEmpty()
        && Verifier.isWellFormed(exit)
        && (!out.showsLocations()
            || (op.location().equals(first.location()) && op.location().equals(exit.location())));
  }

  /** Returns whether the operands of {@code exit} are the only uses of the results, in order. */
  private static boolean goOnlyTo(Op inner, Op exit) {
    if (inner.resultCount() != exit.operandCount()) {
      return false;
    }
    for (int i = 0; i < inner.resultCount(); i++) {
      if (exit.operand(i) != inner.result(i) || inner.result(i).onlyUse().isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private boolean withEitherType(boolean dataTypeWillDo) {
    out.add(op.name()).add(" ").values(op.operands());
    type(dataTypeWillDo).otherAttributes(op);
    return true;
  }

  private OpPrinter type(boolean dataTypeWillDo) {
    out.add(" : ");
    return dataTypeWillDo ? out.type(data()) : out.signature(op.operands(), op.results());
  }

  private boolean merge() {
    int inputs = Checks.dataOperands(op);
    return withEitherType(
        has(Collections.nCopies(inputs, data()), List.of(data(), INDEX, CONTROL)));
  }

  private boolean manyWaySwitch() {
    int outputs = Math.max(0, op.resultCount() - 1);
    List<Type> results = new ArrayList<>(Collections.nCopies(outputs, data()));
    results.add(CONTROL);
    if (!has(List.of(data(), INDEX), results)
        || outputs > ExecutorReader.MOST_OUTPUTS
        || op.attributes().integer("num_outs").orElse(outputs) != outputs) {
      return false;
    }
    List<Value> operands = op.operands();
    out.add(op.name()).add(" ").values(operands.subList(0, 2)).add(" of ").add(outputs);
    if (operands.size() > 2) {
      out.add(" (").values(operands.subList(2, operands.size())).add(")");
    }
    type(true).otherAttributes(op, "num_outs");
    return true;
  }

  private boolean enter() {
    Attribute usual = Attribute.of(ExecutorReader.DEFAULT_PARALLEL_ITERATIONS, Types.I64);
    Attribute iterations = op.attributes().get("parallel_iterations").orElse(usual);
    Attribute constant = op.attributes().get("is_constant").orElse(Attribute.of(false));
    if (op.attributes().get("frame_name", Text.class).isEmpty()
        || !(iterations instanceof Attribute.Int number && number.type().equals(Types.I64))
        || !(constant instanceof Attribute.Bool flag)) {
      return false;
    }
    out.add(op.name()).add(" ").values(op.operands()).add(" frame ").attribute(op, "frame_name");
    out.add(number.equals(usual) ? "" : " parallel_iterations " + number.value());
    out.add(flag.value() ? " constant" : "");
    type(passesThrough()).otherAttributes(op, "frame_name", "parallel_iterations", "is_constant");
    return true;
  }

  private boolean source() {
    Type type = op.result(0).type();
    if (op.operandCount() > 0 || !has(List.of(), List.of(type, TfExecutorDialect.TOKEN, CONTROL))) {
      return false;
    }
    out.add(op.name()).add(" : ").type(type).otherAttributes(op);
    return true;
  }

  private boolean sink() {
    Type type = op.operand(1).type();
    if (!has(List.of(TfExecutorDialect.TOKEN, type), List.of())) {
      return false;
    }
    out.add(op.name()).add("[").value(op.operand(0)).add("] ");
    out.values(op.operands().subList(1, op.operandCount()))
        .add(" : ")
        .type(type)
        .otherAttributes(op);
    return true;
  }

  /** With nothing after its name, the next op's results would be taken for its operands. */
  private boolean trigger() {
    if (!has(List.of(), List.of(CONTROL))) {
      return false;
    }
    out.add(op.name());
    if (op.operandCount() > 0) {
      out.add(" ").values(op.operands());
    } else if (op.attributes().isEmpty()) {
      out.add(" {}");
    }
    out.otherAttributes(op);
    return true;
  }
}
