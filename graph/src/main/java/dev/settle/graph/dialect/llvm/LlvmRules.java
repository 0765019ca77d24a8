package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Text;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.FunctionChecks;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Violation;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/** What LLVM's functions, calls and branches must meet, beyond their definitions. */
final class LlvmRules {
  private LlvmRules() {}

  /** Returns {@code rule} with the checks of such ops added. */
  static OpRule extend(OpRule rule, String opName) {
    return switch (opName) {
      case LlvmDialect.FUNC -> rule.and(LlvmRules::function);
      case LlvmDialect.RETURN -> rule.and(LlvmRules::returned);
      case LlvmDialect.CALL -> rule.and(LlvmRules::call).andSymbols(LlvmRules::callee);
      case LlvmDialect.INVOKE ->
          rule.and(op -> branch(op, "normalDestOperands", "unwindDestOperands"))
              .and(LlvmRules::call);
      case LlvmDialect.CALL_INTRINSIC ->
          rule.and(op -> Checks.attribute(op, CallForms.INTRINSIC, Text.class));
      case LlvmDialect.GLOBAL -> rule.and(op -> global(op, SymbolForms.GLOBAL_TYPE));
      case LlvmDialect.ALIAS -> rule.and(op -> global(op, SymbolForms.ALIAS_TYPE));
      case MemberFlow.INSERT, MemberFlow.EXTRACT ->
          rule.and(op -> Checks.attribute(op, "position", Attribute.IntArray.class));
      case "llvm.br" -> rule.and(op -> branch(op, "destOperands"));
      case "llvm.cond_br" -> rule.and(op -> branch(op, "trueDestOperands", "falseDestOperands"));
      case "llvm.switch" -> rule.and(LlvmRules::switchBranch);
      case "llvm.indirectbr" ->
          rule.and(op -> cases(op, 0, "succOperands", "indbr_operand_segments"));
      default -> rule;
    };
  }

  private static void function(Op op) {
    FunctionType type =
        FunctionType.of(new Func(op))
            .orElseThrow(
                () -> new Violation(op, "needs an '!llvm.func' as its '" + Func.TYPE + "'"));
    FunctionChecks.function(op, type.signature(), List.of());
  }

  /** As in MLIR, a function of another dialect may return what it likes. */
  private static void returned(Op op) {
    if (op.parent().filter(parent -> parent.is(LlvmDialect.FUNC)).isPresent()) {
      FunctionChecks.returned(op);
    }
  }

  private static void global(Op op, String type) {
    Checks.attribute(op, Func.SYMBOL_NAME, Text.class);
    Checks.attribute(op, type, Attribute.OfType.class);
    Checks.terminated(op);
  }

  private static void call(Op op) {
    Call call = new Call(op);
    if (op.attributes().has(Call.CALLEE)) {
      Checks.attribute(op, Call.CALLEE, Attribute.Symbol.class);
    } else if (call.argumentsEnd() == 0) {
      throw new Violation(op, "needs a callee, or the address of one");
    }
  }

  private static void callee(Op op) {
    Call call = new Call(op);
    Optional<Func> callee = call.callee().map(symbol -> FunctionChecks.callee(op, symbol));
    Optional<FunctionType> type = callee.flatMap(FunctionType::of);
    if (type.isPresent() && !call.fits(type.get())) {
      throw new Violation(
          op, "does not fit " + callee.get() + ", whose type is '" + type.get().type() + "'");
    }
  }

  /** Checks that each of {@code groups} fits the successor at its position. */
  private static void branch(Op op, String... groups) {
    for (int i = 0; i < groups.length; i++) {
      passes(op, OdsDialect.definitionOf(op).operands(op, groups[i]), op.successors().get(i));
    }
  }

  /** Checks that {@code sizes} divides {@code group} among the successors from {@code first} on. */
  private static void cases(Op op, int first, String group, String sizes) {
    ImmutableLongList counts = Checks.attribute(op, sizes, Attribute.IntArray.class).values();
    List<Block> blocks = Flows.drop(op.successors(), first);
    Checks.number(op, "entries in '" + sizes + "'", counts.size(), blocks.size());
    List<Value> rest = OdsDialect.definitionOf(op).operands(op, group);
    int start = 0;
    for (int i = 0; i < blocks.size(); i++) {
      int end = start + (int) counts.get(i);
      passes(op, rest.subList(start, end), blocks.get(i));
      start = end;
    }
  }

  private static void passes(Op op, List<Value> values, Block block) {
    Checks.types(
        op,
        "values passed to a block",
        Builder.typesOf(values),
        Builder.typesOf(block.arguments()));
  }

  private static void switchBranch(Op op) {
    branch(op, "defaultOperands");
    cases(op, 1, "caseOperands", "case_operand_segments");
    int cases = op.successors().size() - 1;
    if (cases > 0 || op.attributes().has("case_values")) {
      Attribute.Dense values = Checks.attribute(op, "case_values", Attribute.Dense.class);
      Checks.type(op, "its cases", ShapedType.elementOf(values.type()), op.operand(0).type());
      int listed = values.integers().size();
      // A list of equal values is written as one.
      Checks.number(op, "case values", listed == 1 && cases > 0 ? cases : listed, cases);
    }
  }
}
