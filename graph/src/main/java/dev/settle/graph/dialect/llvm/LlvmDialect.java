package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.Enumeration;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.dialect.ods.Parts;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.thread.Divergence;
import dev.settle.graph.verify.OpRule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** LLVM's instructions and intrinsics. */
public final class LlvmDialect extends OdsDialect {
  static final String FUNC = "llvm.func";
  static final String RETURN = "llvm.return";
  static final String CALL = "llvm.call";
  static final String INVOKE = "llvm.invoke";
  static final String CALL_INTRINSIC = "llvm.call_intrinsic";
  static final String GLOBAL = "llvm.mlir.global";
  static final String ALIAS = "llvm.mlir.alias";

  /** The linkages that keep a name within its module. */
  private static final Set<String> LOCAL = Set.of("private", "internal");

  /** Loads the dialect's table. */
  public LlvmDialect() {
    super("llvm");
  }

  @Override
  public Set<Trait> traits(String opName) {
    return switch (opName) {
      case FUNC -> Set.of(Trait.FUNCTION);
      case RETURN -> Set.of(Trait.RETURN);
      case CALL -> Set.of(Trait.CALL);
      case INVOKE -> Set.of(Trait.CALL, Trait.TERMINATOR);
      case "llvm.cond_br" -> Set.of(Trait.CONDITIONAL_BRANCH, Trait.TERMINATOR);
      case "llvm.mlir.addressof", "llvm.dso_local_equivalent", "llvm.mlir.zero" ->
          Set.of(Trait.CONSTANT);
      default -> super.traits(opName);
    };
  }

  @Override
  public Optional<Type> type(String text) {
    return Optional.of(new Type.Named(LlvmTypeSpelling.of(text)));
  }

  @Override
  public Optional<Type.Signature> signature(Type functionType) {
    return FunctionType.of(functionType).map(FunctionType::signature);
  }

  @Override
  public boolean isExported(Func function) {
    return Keyword.LINKAGE.of(function.op()).filter(LOCAL::contains).isEmpty();
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return super.rule(opName).map(rule -> LlvmRules.extend(rule, opName));
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return LlvmFlows.of(opName);
  }

  @Override
  public Optional<List<MemoryAccess>> accesses(Op op) {
    return LlvmAccesses.of(op, super.accesses(op));
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return LlvmFolds.of(opName);
  }

  @Override
  protected Optional<Directive> directive(String name) {
    return LlvmDirectives.of(name);
  }

  /** An exchange gives the old value, and whether it was replaced. */
  @Override
  protected void inferTypes(Parts parts) {
    if (parts.opName().equals("llvm.cmpxchg")) {
      parts.slot("res").addType(LlvmTypes.pair(parts.slot("val").types().get(0), Types.I1));
    }
  }

  @Override
  public boolean parse(OpParser parser) {
    switch (parser.name()) {
      case FUNC -> SymbolForms.parseFunction(parser);
      case GLOBAL -> SymbolForms.parseGlobal(parser);
      case ALIAS -> SymbolForms.parseAlias(parser);
      case CALL, INVOKE, CALL_INTRINSIC -> CallForms.parse(parser);
      case "llvm.icmp", "llvm.fcmp" ->
          InstructionForms.parseComparison(parser, predicates(parser.name()));
      case "llvm.alloca" -> InstructionForms.parseAlloca(parser);
      case "llvm.landingpad" -> InstructionForms.parseLandingPad(parser);
      default -> {
        return super.parse(parser);
      }
    }
    return true;
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return switch (op.name()) {
      case FUNC -> SymbolForms.printFunction(out, op);
      case GLOBAL -> SymbolForms.printGlobal(out, op);
      case ALIAS -> SymbolForms.printAlias(out, op);
      case CALL, INVOKE, CALL_INTRINSIC -> CallForms.print(out, op);
      case "llvm.icmp", "llvm.fcmp" ->
          InstructionForms.printComparison(out, op, predicates(op.name()));
      case "llvm.alloca" -> InstructionForms.printAlloca(out, op);
      case "llvm.landingpad" -> InstructionForms.printLandingPad(out, op);
      default -> super.print(out, op);
    };
  }

  private Enumeration predicates(String opName) {
    return enumeration(opName.equals("llvm.icmp") ? "ICmpPredicate" : "FCmpPredicate");
  }

  /** Address space 5 is private memory, in which one address is another place for each thread. */
  @Override
  public Divergence divergence(Value value) {
    if (value.type() instanceof Type.Named named && named.text().equals("!llvm.ptr<5>")) {
      return Divergence.DIVERGENT;
    }
    return switch (value.owner().name()) {
      case "llvm.inline_asm", CALL_INTRINSIC, "llvm.intr.threadlocal.address" -> Divergence.UNKNOWN;
      default -> super.divergence(value);
    };
  }

  @Override
  public boolean isDeviceFunction(Func function) {
    return Stream.of("gpu.kernel", "nvvm.kernel", "rocdl.kernel")
            .noneMatch(function.op().attributes()::has)
        && function.op().attributes().get("CConv").stream()
            .noneMatch(convention -> convention.toString().contains("kernel"));
  }
}
