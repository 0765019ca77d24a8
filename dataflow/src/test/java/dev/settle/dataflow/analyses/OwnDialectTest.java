package dev.settle.dataflow.analyses;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Example;
import dev.settle.graph.Dialects;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.fold.Comparison;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.mlir.MlirReader;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The built-in analyses learn a user's ops from the dialect alone. */
class OwnDialectTest {
  private static final class Own implements Dialect {
    @Override
    public String namespace() {
      return "own";
    }

    @Override
    public boolean defines(String opName) {
      return true;
    }

    @Override
    public Set<Trait> traits(String opName) {
      return opName.equals("own.copy") ? Set.of(Trait.IDENTITY) : Set.of();
    }

    @Override
    public Optional<Effects> effects(Op op) {
      return Optional.of(op.is("own.new") ? Effects.ALLOCATE : Effects.NONE);
    }

    @Override
    public boolean isResource(Type.Named type) {
      return type.text().equals("!own.cell");
    }

    @Override
    public Optional<Fold> fold(String opName) {
      return switch (opName) {
        case "own.number" -> Optional.of(Folds.LITERAL);
        case "own.mod" -> Optional.of(Folds.integer(IntegerOp.REMAINDER_UNSIGNED));
        case "own.less" -> Optional.of(Folds.comparison(op -> Optional.of(Comparison.LESS)));
        default -> Optional.empty();
      };
    }
  }

  private static final Example EXAMPLE =
      new Example(
          MlirReader.read(
              """
              func.func @f(%x: i32) -> i32 {
                %ten = "own.number"() {value = 10 : i32} : () -> i32
                %four = "own.number"() {value = 4 : i32} : () -> i32
                %two = "own.mod"(%ten, %four) : (i32, i32) -> i32
                %digit = "own.mod"(%x, %ten) : (i32, i32) -> i32
                %small = "own.less"(%digit, %four) : (i32, i32) -> i1
                %cell = "own.new"() : () -> !own.cell
                %copy = "own.copy"(%cell) : (!own.cell) -> !own.cell
                %found = "own.find"() : () -> !own.cell
                cf.cond_br %small, ^low(%digit : i32), ^high(%digit : i32)
              ^low(%low: i32):
                return %low : i32
              ^high(%high: i32):
                return %high : i32
              }
              """,
              Dialects.installed().with(new Own())));

  @Test
  void constantsFoldItsOps() {
    assertEquals("2 : i32 | -", EXAMPLE.facts(Constants.ANALYSIS, "%two", "%digit"));
  }

  @Test
  void rangesBoundThemAndNarrowByTheirComparisons() {
    assertEquals(
        "[0, 9] | [0, 3] | [4, 9]", EXAMPLE.facts(Ranges.ANALYSIS, "%digit", "%low", "%high"));
  }

  @Test
  void livenessReadsTheirEffects() {
    assertEquals("live | -", EXAMPLE.facts(Liveness.ANALYSIS, "%ten", "%cell"));
  }

  @Test
  void resourcesTraceItsHandles() {
    assertEquals(
        "%cell | %cell | *", EXAMPLE.facts(Resources.ANALYSIS, "%cell", "%copy", "%found"));
  }
}
