package dev.settle.graph.dialect.linalg;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.affine.AffineMap;
import dev.settle.graph.dialect.vector.IteratorTypes;
import dev.settle.graph.mlir.syntax.DynamicIndexList;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Reads the forms of linalg that MLIR parses by hand. */
final class LinalgReader {
  private static final String MAPS = StructuredOp.INDEXING_MAPS;
  private static final String KIND_PREFIX = "#linalg.elementwise_kind<";

  // The ops that take indexing maps have the bodies of their kin in the table.
  private static final String PRODUCT_WITH_CAST = "linalg.matmul_transpose_a";
  private static final String SIGNED_PRODUCT = "linalg.dot";
  private static final NamedBody COPY_OF_INPUT = NamedBody.parse(2, "yield %0");

  /** The one op of a short body, as in {@code linalg.map { math.exp }}. */
  private record Payload(String name, Attributes attributes) {}

  private final OpParser parser;
  private final Tokens in;
  private List<Type> inputs = List.of();
  private List<Type> inits = List.of();

  private LinalgReader(OpParser parser) {
    this.parser = parser;
    this.in = parser.tokens();
  }

  /** Reads an op that has no declarative format. */
  static void parse(OpParser parser) {
    LinalgReader reader = new LinalgReader(parser);
    switch (parser.name()) {
      case LinalgDialect.YIELD -> reader.terminator();
      case "linalg.generic" -> reader.generic();
      case "linalg.map" -> reader.map();
      case "linalg.reduce" -> reader.reduce();
      case "linalg.broadcast" -> reader.rearranging("dimensions");
      case "linalg.transpose" -> reader.rearranging("permutation");
      case "linalg.elementwise" -> reader.elementwise();
      case "linalg.matmul", "linalg.batch_matmul", "linalg.contract" ->
          reader.product(PRODUCT_WITH_CAST);
      case "linalg.batch_reduce_matmul" -> reader.product(SIGNED_PRODUCT);
      default -> reader.named(NamedBody.of(parser.name()));
    }
  }

  private void terminator() {
    parser.operands();
    parser.dictionary();
    if (parser.untyped() > 0) {
      in.expect(':');
      parser.typeOperands(parser.types());
    }
  }

  private void generic() {
    IteratorTypes.readTraits(parser, "linalg");
    operands();
    setSegmentSizes();
    if (in.accept("attrs")) {
      in.expect('=');
      parser.dictionary();
    }
    parser.region();
    parser.setResults(parser.arrowTypes());
  }

  private void named(NamedBody body) {
    operands();
    setSegmentSizes();
    parser.dictionary();
    parser.setResults(parser.arrowTypes());
    BodyBuilder.addRegion(parser, body, elements());
  }

  private void product(String kin) {
    optionalMaps();
    named(NamedBody.of(kin));
    if (!parser.attributes().has(MAPS)) {
      parser.set(MAPS, Attribute.array(defaultMaps()));
    }
  }

  /** The loops are the batch, if there is one, then the rows, the columns and the sum. */
  private List<AffineMap> defaultMaps() {
    AffineMap leftBatch = AffineMap.selecting(4, 0, 1, 3);
    AffineMap rightBatch = AffineMap.selecting(4, 0, 3, 2);
    return switch (parser.name()) {
      case "linalg.matmul" ->
          List.of(
              AffineMap.selecting(3, 0, 2),
              AffineMap.selecting(3, 2, 1),
              AffineMap.selecting(3, 0, 1));
      case "linalg.batch_matmul" -> List.of(leftBatch, rightBatch, AffineMap.selecting(4, 0, 1, 2));
      case "linalg.batch_reduce_matmul" ->
          List.of(leftBatch, rightBatch, AffineMap.selecting(4, 1, 2));
      default -> throw parser.error("expected 'indexing_maps'");
    };
  }

  private void elementwise() {
    in.expect("kind");
    in.expect('=');
    Attribute kind = parser.attribute();
    String text = kind.toString();
    String function =
        text.startsWith(KIND_PREFIX) ? text.substring(KIND_PREFIX.length(), text.length() - 1) : "";
    int arity = ScalarOps.arity(function);
    if (arity == 0) {
      throw parser.error("expected a kind such as " + KIND_PREFIX + "add>");
    }
    parser.set("kind", kind);
    optionalMaps();
    StringJoiner step = new StringJoiner(" %").add(function);
    for (int i = 0; i < arity; i++) {
      step.add(Integer.toString(i));
    }
    named(NamedBody.parse(arity + 1, step + "; yield %" + (arity + 1)));
    if (!parser.attributes().has(MAPS)) {
      int rank = ranked(operandTypes().get(arity)).rank();
      parser.set(MAPS, Attribute.array(Collections.nCopies(arity + 1, AffineMap.identity(rank))));
    }
  }

  private void optionalMaps() {
    if (in.accept(MAPS)) {
      in.expect('=');
      parser.set(MAPS, parser.attribute());
    }
  }

  private void rearranging(String attribute) {
    operandsAndResults();
    numbers(attribute);
    parser.dictionary();
    BodyBuilder.addRegion(parser, COPY_OF_INPUT, elements());
  }

  private void map() {
    Optional<Payload> payload = payload();
    operandsAndResults();
    parser.dictionary();
    payload.ifPresentOrElse(
        op -> shortBody(op, elements().subList(0, inputs.size()), 0), this::bodyWithParameters);
  }

  private void reduce() {
    Optional<Payload> payload = payload();
    operandsAndResults();
    numbers("dimensions");
    parser.dictionary();
    // The payload takes what has been accumulated first, although that is the last argument.
    payload.ifPresentOrElse(op -> shortBody(op, elements(), 1), this::bodyWithParameters);
  }

  private Optional<Payload> payload() {
    if (!in.accept('{')) {
      return Optional.empty();
    }
    Payload payload = new Payload(in.word("the name of an op"), parser.optionalDictionary());
    in.expect('}');
    return Optional.of(payload);
  }

  private void shortBody(Payload payload, List<Type> arguments, int rotation) {
    if (inits.isEmpty()) {
      throw parser.error("expected 'outs'");
    }
    Type result = ranked(inits.get(inits.size() - 1)).element();
    parser.impliedRegion(
        arguments,
        body -> {
          List<Value> operands = new ArrayList<>(body.block().arguments());
          Collections.rotate(operands, rotation);
          ScalarOps scalars = new ScalarOps(body, parser::error);
          Value value = scalars.op(payload.name(), payload.attributes(), operands, result);
          body.op(LinalgDialect.YIELD, value).build();
        });
  }

  private void bodyWithParameters() {
    List<OpParser.Parameter> parameters = new ArrayList<>();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      parameters.add(parser.located(parser.typedParameter()));
    }
    parser.region(parameters);
  }

  /** Reads {@code name = [0, 1]}. */
  private void numbers(String name) {
    in.expect(name);
    in.expect('=');
    DynamicIndexList list = DynamicIndexList.read(parser, '[', ']');
    if (!list.values().isEmpty()) {
      throw parser.error("'" + name + "' can list only numbers");
    }
    parser.set(name, list.numbers());
  }

  /** Reads the operands of an op that has a result for each init that is a tensor. */
  private void operandsAndResults() {
    operands();
    parser.setResults(inits.stream().filter(StructuredOp::isTensor).toList());
  }

  /** Reads {@code <{...}> {...} ins(...) outs(...)}, any of which may be left out. */
  private void operands() {
    if (in.accept('<')) {
      parser.dictionary();
      in.expect('>');
    }
    parser.dictionary();
    inputs = operandGroup("ins");
    inits = operandGroup("outs");
  }

  private List<Type> operandGroup(String keyword) {
    if (!in.accept(keyword)) {
      return List.of();
    }
    in.expect('(');
    parser.operands();
    in.expect(':');
    List<Type> types = parser.types();
    parser.typeOperands(types);
    in.expect(')');
    return types;
  }

  private void setSegmentSizes() {
    parser.set(Segments.OPERANDS, Segments.of(inputs.size(), inits.size()));
  }

  private List<Type> operandTypes() {
    List<Type> types = new ArrayList<>(inputs);
    types.addAll(inits);
    return types;
  }

  private List<Type> elements() {
    return operandTypes().stream().map(StructuredOp::elementOf).toList();
  }

  private ShapedType ranked(Type init) {
    return ShapedType.of(init)
        .filter(ShapedType::isRanked)
        .orElseThrow(() -> parser.error("'outs' takes a ranked tensor or memref, not " + init));
  }
}
