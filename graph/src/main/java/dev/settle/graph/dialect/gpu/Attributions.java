package dev.settle.graph.dialect.gpu;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.mlir.syntax.FunctionSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Parameter;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Violation;
import java.util.ArrayList;
import java.util.List;

/**
 * The buffers that a function or a launch declares for each workgroup and for each thread. They are
 * the last arguments of its body.
 */
final class Attributions {
  /** The attribute that says how many of the buffers are the workgroup's. */
  static final String WORKGROUP_COUNT = "workgroup_attributions";

  private static final String WORKGROUP = "workgroup";
  private static final String PRIVATE = "private";
  private static final String DICTIONARIES = "_attrib_attrs";

  private Attributions() {}

  /** Reads {@code workgroup(%a: A) private(%b: B)}, of which either may be left out. */
  static List<Parameter> parse(OpParser parser) {
    List<Parameter> buffers = parse(parser, WORKGROUP);
    parser.set(WORKGROUP_COUNT, Attribute.of(buffers.size(), Types.I64));
    buffers.addAll(parse(parser, PRIVATE));
    return buffers;
  }

  private static List<Parameter> parse(OpParser parser, String keyword) {
    Tokens in = parser.tokens();
    List<Parameter> buffers = new ArrayList<>();
    List<Attributes> dictionaries = new ArrayList<>();
    boolean mayHaveAttributes = parser.name().equals(GpuDialect.FUNC);
    for (boolean more = in.accept(keyword) && in.opens('(', ')'); more; more = in.continues(')')) {
      Parameter buffer = parser.typedParameter();
      dictionaries.add(mayHaveAttributes ? parser.optionalDictionary() : Attributes.EMPTY);
      buffers.add(parser.located(buffer));
    }
    if (!dictionaries.stream().allMatch(Attributes::isEmpty)) {
      parser.set(keyword + DICTIONARIES, Attribute.array(dictionaries));
    }
    return buffers;
  }

  /** Returns whether the op has the count that its custom form always gives it. */
  static boolean canPrint(Op op) {
    return op.attributes()
        .get(WORKGROUP_COUNT, Attribute.Int.class)
        .filter(count -> count.type().equals(Types.I64))
        .isPresent();
  }

  /** Prints the body's arguments from {@code first} on, and returns the attributes that it says. */
  static List<String> print(OpPrinter out, Op op, int first) {
    List<Value> buffers = Flows.drop(op.region(0).entry().arguments(), first);
    int shared = (int) op.attributes().integer(WORKGROUP_COUNT).orElseThrow();
    List<String> said = new ArrayList<>(List.of(WORKGROUP_COUNT));
    print(out, op, WORKGROUP, buffers.subList(0, shared), said);
    print(out, op, PRIVATE, Flows.drop(buffers, shared), said);
    return said;
  }

  private static void print(
      OpPrinter out, Op op, String keyword, List<Value> buffers, List<String> said) {
    String name = keyword + DICTIONARIES;
    boolean isInline = op.is(GpuDialect.FUNC) && FunctionSyntax.canInline(op, name, buffers.size());
    for (int i = 0; i < buffers.size(); i++) {
      out.add(i == 0 ? " " + keyword + "(" : ", ").parameter(buffers.get(i));
      out.dictionary(
          isInline ? (Attributes) op.attributes().elements(name).get(i) : Attributes.EMPTY);
      out.locationOf(buffers.get(i));
    }
    out.add(buffers.isEmpty() ? "" : ")");
    if (isInline) {
      said.add(name);
    }
  }

  /** Checks that the body has the workgroup's buffers after its {@code first} arguments. */
  static void check(Op op, int first) {
    long shared = op.attributes().integer(WORKGROUP_COUNT).orElse(0);
    if (op.region(0).isEmpty()) {
      throw new Violation(op, "needs a body");
    }
    int arguments = op.region(0).entry().arguments().size();
    if (shared < 0 || shared > arguments - first) {
      throw new Violation(op, "has too few block arguments: " + arguments);
    }
  }
}
