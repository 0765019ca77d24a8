package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.primitive.LongList;

/** The two forms of {@code stablehlo.reduce}: with the op that it {@code applies}, or a reducer. */
final class ReduceSyntax {
  private static final String DIMENSIONS = "dimensions";
  private static final String RETURN = "stablehlo.return";

  /** The ops that may follow {@code applies}, which are those that commute. */
  private static final List<String> APPLICABLE =
      Stream.of("add", "and", "maximum", "minimum", "multiply", "or", "xor")
          .map(name -> "stablehlo." + name)
          .toList();

  private ReduceSyntax() {}

  static void parse(OpParser parser) {
    Tokens in = parser.tokens();
    List<OpParser.Reference> initial = new ArrayList<>();
    do {
      in.expect('(');
      parser.operand();
      in.expect("init");
      in.expect(':');
      initial.add(parser.reference());
      in.expect(')');
    } while (in.accept(','));
    initial.forEach(parser::addOperand);
    Optional<String> applied =
        in.accept("applies")
            ? Optional.of(APPLICABLE.get(in.choice(APPLICABLE)))
            : Optional.empty();
    in.expect("across");
    in.expect(DIMENSIONS);
    in.expect('=');
    parser.set(DIMENSIONS, Numbers.array(Numbers.readList(parser)));
    parser.dictionary();
    in.expect(':');
    Type.Signature signature = parser.functionType();
    parser.typeOperands(signature.inputs().castToList());
    parser.setResults(signature.results().castToList());
    if (applied.isPresent()) {
      apply(parser, applied.get(), scalarOf(signature.inputs().get(0)));
    } else {
      parseReducer(parser);
    }
  }

  private static Type scalarOf(Type input) {
    return Type.tensor(ShapedType.elementOf(input));
  }

  private static void apply(OpParser parser, String opName, Type scalar) {
    parser.impliedRegion(
        List.of(scalar, scalar),
        body -> body.op(RETURN, body.op(opName, body.block().arguments()).value(scalar)).build());
  }

  /**
   * The text has a pair for each input. The block takes all first members, then all second ones.
   */
  private static void parseReducer(OpParser parser) {
    Tokens in = parser.tokens();
    in.expect("reducer");
    List<OpParser.Parameter> first = new ArrayList<>();
    List<OpParser.Parameter> second = new ArrayList<>();
    while (in.accept('(')) {
      first.add(parser.located(parser.typedParameter()));
      in.expect(',');
      second.add(parser.located(parser.typedParameter()));
      in.expect(')');
    }
    first.addAll(second);
    parser.region(first);
  }

  static boolean print(OpPrinter out, Op op) {
    Optional<LongList> dimensions = Numbers.ofArray(op.attributes().get(DIMENSIONS));
    int count = op.operandCount() / 2;
    if (dimensions.isEmpty()) {
      return false;
    }
    out.add(op.name());
    for (int i = 0; i < count; i++) {
      out.add(i == 0 ? "(" : ", (")
          .value(op.operand(i))
          .add(" init: ")
          .value(op.operand(count + i))
          .add(")");
    }
    Optional<Op> applied = applied(op, out.showsLocations());
    applied.ifPresent(inner -> out.add(" applies ").add(inner.name()));
    out.add(" across dimensions = ").add(Numbers.spell(dimensions.get()));
    out.otherAttributes(op, DIMENSIONS).add(" : ").signature(op.operands(), op.results());
    if (applied.isEmpty()) {
      printReducer(out, op.region(0), count);
    }
    return true;
  }

  private static void printReducer(OpPrinter out, Region reducer, int count) {
    out.newLine().add(" reducer");
    for (int i = 0; i < count; i++) {
      Value first = reducer.entry().argument(i);
      Value second = reducer.entry().argument(count + i);
      out.add("(")
          .parameter(first)
          .locationOf(first)
          .add(", ")
          .parameter(second)
          .locationOf(second)
          .add(") ");
    }
    out.body(reducer);
  }

  /** A number is what a printer gives a value, and any other name comes from the op's location. */
  private static boolean isNamedInText(Value value) {
    return value.name().filter(name -> name.matches("%\\D.*")).isPresent();
  }

  /** Returns the reducer's one op, if {@code applies} would lose nothing, not even a name. */
  private static Optional<Op> applied(Op reduce, boolean showsLocations) {
    Block block = reduce.region(0).entry();
    List<Op> ops = block.ops();
    Op inner = ops.get(0);
    if (ops.size() != 2 || reduce.operandCount() != 2 || !APPLICABLE.contains(inner.name())) {
      return Optional.empty();
    }
    Type scalar = scalarOf(reduce.operand(0).type());
    boolean isImplied =
        inner.operands().equals(block.arguments())
            && ops.get(1).is(RETURN)
            && ops.get(1).operands().equals(inner.results())
            && ops.stream().allMatch(op -> op.attributes().isEmpty())
            && Stream.concat(inner.operands().stream(), inner.results().stream())
                .allMatch(value -> value.type().equals(scalar) && !isNamedInText(value));
    boolean dropsLocations =
        showsLocations && ops.stream().anyMatch(op -> !op.location().equals(reduce.location()));
    return isImplied && !dropsLocations ? Optional.of(inner) : Optional.empty();
  }
}
