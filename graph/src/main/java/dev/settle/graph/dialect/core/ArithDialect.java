package dev.settle.graph.dialect.core;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.OpRule;
import java.util.Optional;
import java.util.Set;

/** Arithmetic on integers and floats. */
public final class ArithDialect implements Dialect {
  /** The op that gives its {@code value} attribute. */
  public static final String CONSTANT = "arith.constant";

  private static final Set<String> OPS =
      Set.of(
          "arith.addf",
          "arith.addi",
          "arith.addui_extended",
          "arith.andi",
          "arith.bitcast",
          "arith.ceildivsi",
          "arith.ceildivui",
          "arith.cmpf",
          "arith.cmpi",
          "arith.constant",
          "arith.divf",
          "arith.divsi",
          "arith.divui",
          "arith.extf",
          "arith.extsi",
          "arith.extui",
          "arith.floordivsi",
          "arith.fptosi",
          "arith.fptoui",
          "arith.index_cast",
          "arith.index_castui",
          "arith.maximumf",
          "arith.maxnumf",
          "arith.maxsi",
          "arith.maxui",
          "arith.minimumf",
          "arith.minnumf",
          "arith.minsi",
          "arith.minui",
          "arith.mulf",
          "arith.muli",
          "arith.mulsi_extended",
          "arith.mului_extended",
          "arith.negf",
          "arith.ori",
          "arith.remf",
          "arith.remsi",
          "arith.remui",
          "arith.scaling_extf",
          "arith.scaling_truncf",
          "arith.select",
          "arith.shli",
          "arith.shrsi",
          "arith.shrui",
          "arith.sitofp",
          "arith.subf",
          "arith.subi",
          "arith.truncf",
          "arith.trunci",
          "arith.uitofp",
          "arith.xori");

  /** Makes the dialect. It has no state. */
  public ArithDialect() {}

  @Override
  public String namespace() {
    return "arith";
  }

  @Override
  public boolean defines(String opName) {
    return OPS.contains(opName);
  }

  @Override
  public Set<Trait> traits(String opName) {
    return switch (opName) {
      case CONSTANT -> Set.of(Trait.CONSTANT);
      default -> Set.of();
    };
  }

  @Override
  public Optional<Effects> effects(Op op) {
    return Optional.of(Effects.NONE);
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return Optional.of(ArithFolds.of(opName));
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return Optional.of(ArithRules.of(opName));
  }

  @Override
  public boolean parse(OpParser parser) {
    return ArithReader.read(parser);
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return ArithPrinter.print(out, op);
  }

  @Override
  public Set<String> properties(String opName) {
    return switch (opName) {
      case CONSTANT -> Set.of("value");
      case "arith.cmpi", "arith.cmpf" -> Set.of(ArithForm.PREDICATE);
      default -> Set.of();
    };
  }

  @Override
  public boolean ignoresBlanks() {
    return true;
  }
}
