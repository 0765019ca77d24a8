package dev.settle.graph.dialect.core;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.shape.LiteralShapes;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.graph.verify.OpRule;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Arithmetic on integers and floats. */
public final class ArithDialect extends OdsDialect {
  /** The op that gives its {@code value} attribute. */
  public static final String CONSTANT = "arith.constant";

  private static final String SELECT = "arith.select";

  /** Loads the dialect's table. */
  public ArithDialect() {
    super("arith", exactForms());
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return Optional.of(ArithFolds.of(opName));
  }

  @Override
  public Set<String> properties(String opName) {
    return switch (opName) {
      case CONSTANT -> Set.of("value");
      case "arith.cmpi", "arith.cmpf" -> Set.of("predicate");
      default -> Set.of();
    };
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return super.rule(opName).map(arity -> arity.and(ArithRules::check));
  }

  @Override
  public boolean parse(OpParser parser) {
    if (parser.name().equals(SELECT)) {
      SelectSyntax.parse(parser);
      return true;
    }
    if (parser.name().equals(CONSTANT)) {
      // Constants are so common that it pays to pass by their format, here and in printing.
      parser.dictionary();
      parser.setResults(List.of(parser.constant("value")));
      return true;
    }
    return super.parse(parser);
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    if (op.is(SELECT)) {
      SelectSyntax.print(out, op);
      return true;
    }
    if (op.is(CONSTANT) && op.attributes().get("value").flatMap(Attribute::valueType).isPresent()) {
      out.add(CONSTANT).otherAttributes(op, "value").add(" ").attribute(op, "value");
      return true;
    }
    return super.print(out, op);
  }

  /** MLIR 22 lets a division or a shift say that it loses no bits. */
  private static String exactForms() {
    StringBuilder entries = new StringBuilder();
    for (String name : List.of("divsi", "divui", "shrsi", "shrui")) {
      entries.append("op\tarith.").append(name);
      entries.append("\n attribute\tisExact\tsyntax=unit\tpresence=optional");
      entries.append("\n format\t$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)\n");
    }
    return entries.toString();
  }

  @Override
  public Optional<ShapeRule> shapeRule(String opName) {
    return switch (opName) {
      case "arith.constant" -> Optional.of(LiteralShapes::ofValue);
      case "arith.addi" -> Optional.of(ShapeRule.arithmetic(Math::addExact));
      case "arith.subi" -> Optional.of(ShapeRule.arithmetic(Math::subtractExact));
      case "arith.muli" -> Optional.of(ShapeRule.arithmetic(Math::multiplyExact));
      default -> super.shapeRule(opName);
    };
  }
}
