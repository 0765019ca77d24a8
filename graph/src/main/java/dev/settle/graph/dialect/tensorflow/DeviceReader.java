package dev.settle.graph.dialect.tensorflow;

import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Parameter;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Reads the custom forms of the {@code tf_device} dialect. */
final class DeviceReader {
  static final String RETURN = "tf_device.return";

  /** A few digits can ask for any number of results, so this bounds the memory that they take. */
  private static final int MOST_RESULTS = 1 << 22;

  private DeviceReader() {}

  /** Reads what follows the op's name. Returns false if the op has no custom form. */
  static boolean read(OpParser parser) {
    switch (parser.name()) {
      case RETURN -> {
        parser.dictionary();
        parser.typedOperands();
      }
      case "tf_device.replicate" -> replicate(parser);
      case "tf_device.remote_run" -> {
        parser.set("host", parser.text());
        parser.set("callee", parser.symbol());
        parser.parenthesizedOperands();
        parser.dictionary();
        parser.signature();
      }
      case "tf_device.send" -> {
        parser.operand();
        parser.typeRest(channel(parser, "dst_host"));
      }
      case "tf_device.receive" -> parser.setResults(List.of(channel(parser, "src_host")));
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Reads {@code "key" "host" : T}, and returns the type. */
  private static Type channel(OpParser parser, String hostAttribute) {
    parser.set("key", parser.text());
    parser.set(hostAttribute, parser.text());
    parser.dictionary();
    return parser.colonType();
  }

  private static void replicate(OpParser parser) {
    Tokens in = parser.tokens();
    List<Parameter> parameters = new ArrayList<>();
    List<Parameter> packed = new ArrayList<>();
    List<OpParser.Reference> packedOperands = new ArrayList<>();
    IntArrayList widths = new IntArrayList();
    for (boolean more = in.peek() == '(' && in.opens('(', ')'); more; more = in.continues(')')) {
      if (in.accept('[')) {
        parser.operands();
        in.expect(']');
        widths.add(parser.untyped());
        parameters.add(argument(parser));
        parser.typeRest(parameters.get(parameters.size() - 1).type());
      } else {
        packedOperands.add(parser.reference());
        packed.add(argument(parser));
      }
    }
    int replicated = parser.operandCount();
    packedOperands.forEach(parser::addOperand);
    packed.forEach(parameter -> parser.typeNext(parameter.type()));
    parameters.addAll(packed);
    parser.dictionary();
    parser.set(Segments.OPERANDS, Segments.of(replicated, packed.size()));
    int replicas = replicas(parser, widths);
    Op exit = parser.terminate(parser.region(parameters), RETURN);
    if ((long) replicas * exit.operandCount() > MOST_RESULTS) {
      throw parser.error(
          "'tf_device.replicate' has more than the limit of " + MOST_RESULTS + " results");
    }
    List<Type> results = new ArrayList<>();
    for (Type type : Builder.typesOf(exit.operands())) {
      results.addAll(Collections.nCopies(replicas, type));
    }
    parser.setResults(results);
  }

  private static Parameter argument(OpParser parser) {
    parser.tokens().expect("as");
    return parser.located(parser.typedParameter());
  }

  private static int replicas(OpParser parser, IntArrayList widths) {
    long replicas = parser.attributes().integer("n").orElse(0);
    if (replicas < 1 || replicas > Integer.MAX_VALUE) {
      throw parser.error("'tf_device.replicate' needs a positive 'n'");
    }
    if (!widths.allSatisfy(width -> width == replicas)) {
      throw parser.error("'tf_device.replicate' needs n = " + replicas + " values in each [...]");
    }
    return (int) replicas;
  }
}
