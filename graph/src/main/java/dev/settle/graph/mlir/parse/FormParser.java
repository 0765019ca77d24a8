package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Parameter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads the form of the op in one draft, generic or custom. */
final class FormParser implements OpParser {
  private record Name(int offset) implements Reference {}

  private final Parser parser;
  private final Scanner in;
  private final Draft op;

  FormParser(Parser parser, Scanner in, Draft op) {
    this.parser = parser;
    this.in = in;
    this.op = op;
  }

  @Override
  public String name() {
    return op.name;
  }

  @Override
  public Tokens tokens() {
    return in;
  }

  @Override
  public InputException error(String problem) {
    return in.source.misfit(op.offset, problem);
  }

  @Override
  public void operand() {
    op.operands.add(parser.reference());
  }

  @Override
  public void operand(Type type) {
    operand();
    typeRest(type);
  }

  @Override
  public void operands() {
    for (boolean more = in.peek() == '%'; more; more = in.accept(',')) {
      operand();
    }
  }

  @Override
  public void parenthesizedOperands() {
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      operand();
    }
  }

  @Override
  public void typedOperands() {
    if (in.peek() == '%') {
      operands();
      in.expect(':');
      typeOperands(types());
    }
  }

  @Override
  public Reference reference() {
    return new Name(parser.reference());
  }

  @Override
  public String spelling(Reference value) {
    op.needsParsing = true;
    Source source = in.source;
    int start = ((Name) value).offset();
    int end = source.nameEnd(start + 1);
    int number = source.resultNumber(end);
    long index = number < 0 ? 0 : source.decimal(number, source.digitsEnd(number));
    return source.text(start, end) + "#" + index;
  }

  @Override
  public void addOperand(Reference value) {
    op.operands.add(((Name) value).offset());
  }

  @Override
  public int operandCount() {
    return op.operands.size();
  }

  @Override
  public int untyped() {
    return op.operands.size() - op.operandTypes.size();
  }

  @Override
  public boolean awaitsControl() {
    op.needsParsing = true;
    return parser.values.isControl(op.operands.get(op.operandTypes.size()));
  }

  @Override
  public void typeNext(Type type) {
    op.operandTypes.add(type);
  }

  @Override
  public void typeRest(Type type) {
    while (untyped() > 0) {
      typeNext(type);
    }
  }

  @Override
  public void typeOperands(List<Type> types) {
    if (types.size() != untyped()) {
      throw error(
          "'%s' has the wrong number of operand types: %d, not %d"
              .formatted(op.name, types.size(), untyped()));
    }
    for (int i = 0; i < types.size(); i++) {
      typeNext(types.get(i));
    }
  }

  @Override
  public void setResults(List<Type> types) {
    op.resultTypes = types;
  }

  @Override
  public void signature() {
    in.expect(':');
    Type.Signature signature = functionType();
    typeOperands(signature.inputs().castToList());
    setResults(signature.results().castToList());
  }

  @Override
  public Type type() {
    return parser.types.type();
  }

  @Override
  public Type colonType() {
    in.expect(':');
    return type();
  }

  @Override
  public List<Type> types() {
    return parser.types.list();
  }

  @Override
  public Type.Signature functionType() {
    return parser.types.signature();
  }

  @Override
  public List<Type> arrowTypes() {
    return parser.types.optionalResults();
  }

  @Override
  public Attribute attribute() {
    return parser.attributes.attribute();
  }

  @Override
  public Type constant(String name) {
    int start = in.next();
    Attribute value = attribute();
    set(name, value);
    return value
        .valueType()
        .or(() -> parser.attributes.typeOfOpaque(value))
        .orElseThrow(() -> in.source.expected(start, "a constant with a type"));
  }

  @Override
  public Attribute elements(Type type) {
    return parser.attributes.elements(type);
  }

  @Override
  public Text text() {
    return parser.attributes.text();
  }

  @Override
  public Attribute.Symbol symbol() {
    return AttributeReader.symbol(in);
  }

  @Override
  public String symbolName() {
    return AttributeReader.symbolName(in);
  }

  @Override
  public BigInteger integer(Type type) {
    return Numeral.read(in).integer(type);
  }

  @Override
  public void set(String name, Attribute value) {
    Optional<Attribute> earlier = op.attributes.get(name);
    if (earlier.isPresent() && !earlier.get().equals(value)) {
      throw in.source.error(op.offset, "the attribute " + Source.quote(name) + " is given twice");
    }
    op.attributes = op.attributes.with(name, value);
  }

  @Override
  public Attributes attributes() {
    return op.attributes;
  }

  @Override
  public void dictionary() {
    int start = in.next();
    if (isAtBrace()) {
      op.attributes = parser.unite(op.attributes, parser.attributes.dictionary(), start);
    }
  }

  @Override
  public void keywordDictionary() {
    if (in.accept("attributes")) {
      if (!isAtBrace()) {
        throw in.expected("'{'");
      }
      dictionary();
    }
  }

  @Override
  public Attributes optionalDictionary() {
    return parser.attributes.optionalDictionary();
  }

  @Override
  public boolean isAtBrace() {
    return in.peek() == '{' && !in.isAt("{-#");
  }

  @Override
  public Parameter parameter() {
    return parser.parameter();
  }

  @Override
  public Parameter typedParameter() {
    return parameter().withType(colonType());
  }

  @Override
  public Parameter located(Parameter parameter) {
    return ((Argument) parameter).locatedAt(parser.attributes.locations.trailing());
  }

  @Override
  public void skipLocation() {
    parser.attributes.locations.trailing();
  }

  @Override
  public Region region() {
    return region(List.of());
  }

  @Override
  public Region region(List<Parameter> parameters) {
    return parser.regions.read(op, parameters);
  }

  @Override
  public void impliedRegion(List<Type> arguments, Consumer<Builder> body) {
    Region region = parser.graph.newRegion();
    Block block = region.addBlock();
    Location position = op.position(in.source);
    for (Type type : arguments) {
      block.addArgument(type).setLocation(position);
    }
    body.accept(Builder.atEnd(block));
    for (Op implied : block) {
      implied.setLocation(position);
      op.implied.add(implied);
    }
    op.regions.add(region);
  }

  @Override
  public void emptyRegion() {
    op.regions.add(parser.graph.newRegion());
  }

  @Override
  public Op terminate(Region region, String terminator) {
    return parser.regions.terminate(op, region, terminator);
  }

  @Override
  public Op wrappedOp(String terminator) {
    return parser.regions.wrapped(op, terminator);
  }

  @Override
  public void successor() {
    parser.regions.successor(op);
  }

  @Override
  public boolean isAtType() {
    return parser.types.isNext();
  }

  @Override
  public boolean isAtAttribute() {
    return parser.attributes.isNext();
  }

  @Override
  public Attribute number(Type type) {
    return Numeral.read(in).as(type);
  }

  @Override
  public Attribute attributeAfter(String prefix) {
    return parser.attributes.after(prefix);
  }

  @Override
  public Type typeAfter(String prefix) {
    return parser.types.after(prefix);
  }

  @Override
  public void orderRegions(List<Integer> positions) {
    reorder(op.regions, positions);
  }

  @Override
  public void orderSuccessors(List<Integer> positions) {
    for (int i = 0; i < positions.size(); i++) {
      op.needsParsing |= positions.get(i) != i;
    }
    reorder(op.successors, positions);
  }

  private static <T> void reorder(List<T> items, List<Integer> positions) {
    List<T> before = List.copyOf(items);
    for (int i = 0; i < positions.size(); i++) {
      items.set(i, before.get(positions.get(i)));
    }
  }
}
