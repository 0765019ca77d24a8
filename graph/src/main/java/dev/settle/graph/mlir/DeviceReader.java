package dev.settle.graph.mlir;

import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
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
  static boolean read(Parser parser, Draft op) {
    switch (op.name) {
      case RETURN -> {
        parser.dictionary(op);
        parser.typedOperands(op);
      }
      case "tf_device.replicate" -> replicate(parser, op);
      case "tf_device.remote_run" -> {
        op.set("host", parser.attributes.text());
        op.set("callee", AttributeReader.symbol(parser.in));
        parser.parenthesizedOperands(op);
        parser.dictionary(op);
        parser.signature(op);
      }
      case "tf_device.send" -> {
        parser.operand(op);
        op.typeRest(channel(parser, op, "dst_host"));
      }
      case "tf_device.receive" -> op.resultTypes = List.of(channel(parser, op, "src_host"));
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Reads {@code "key" "host" : T}, and returns the type. */
  private static Type channel(Parser parser, Draft op, String hostAttribute) {
    op.set("key", parser.attributes.text());
    op.set(hostAttribute, parser.attributes.text());
    parser.dictionary(op);
    return parser.colonType();
  }

  private static void replicate(Parser parser, Draft op) {
    Scanner in = parser.in;
    List<Parameter> parameters = new ArrayList<>();
    List<Parameter> packed = new ArrayList<>();
    IntArrayList packedOperands = new IntArrayList();
    IntArrayList widths = new IntArrayList();
    for (boolean more = in.peek() == '(' && in.opens('(', ')'); more; more = in.continues(')')) {
      if (in.accept('[')) {
        parser.operands(op);
        in.expect(']');
        widths.add(op.untyped());
        parameters.add(argument(parser));
        op.typeRest(parameters.get(parameters.size() - 1).type());
      } else {
        packedOperands.add(parser.reference());
        packed.add(argument(parser));
      }
    }
    int replicated = op.operands.size();
    op.operands.addAll(packedOperands);
    packed.forEach(parameter -> op.operandTypes.add(parameter.type()));
    parameters.addAll(packed);
    parser.dictionary(op);
    op.set(Segments.OPERANDS, Segments.of(replicated, packed.size()));
    int replicas = replicas(parser, op, widths);
    Op exit = parser.regions.terminate(op, parser.regions.read(op, parameters), RETURN);
    if ((long) replicas * exit.operandCount() > MOST_RESULTS) {
      throw in.source.error(
          op.offset,
          "'tf_device.replicate' has more than the limit of " + MOST_RESULTS + " results");
    }
    List<Type> results = new ArrayList<>();
    for (Type type : Builder.typesOf(exit.operands())) {
      results.addAll(Collections.nCopies(replicas, type));
    }
    op.resultTypes = results;
  }

  private static Parameter argument(Parser parser) {
    parser.in.expect("as");
    return parser.typedParameter().locatedAt(parser.attributes.locations.trailing());
  }

  private static int replicas(Parser parser, Draft op, IntArrayList widths) {
    long replicas = op.attributes.integer("n").orElse(0);
    if (replicas < 1 || replicas > Integer.MAX_VALUE) {
      throw parser.in.source.error(op.offset, "'tf_device.replicate' needs a positive 'n'");
    }
    if (!widths.allSatisfy(width -> width == replicas)) {
      throw parser.in.source.error(
          op.offset, "'tf_device.replicate' needs n = " + replicas + " values in each [...]");
    }
    return (int) replicas;
  }
}
