package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.Slot;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.factory.primitive.LongLists;

/** The tagged lists of extra operands of a call: {@code ["deopt"(%a : i32), "cold"()]}. */
record OperandBundles(List<Text> tags, List<TypedOperands> operands) {
  static final String SIZES = "op_bundle_sizes";
  static final String TAGS = "op_bundle_tags";

  /** Reads the bundles, if any are next. */
  static OperandBundles parse(OpParser parser) {
    Tokens in = parser.tokens();
    List<Text> tags = new ArrayList<>();
    List<TypedOperands> operands = new ArrayList<>();
    for (boolean more = in.peek() == '[' && in.opens('[', ']'); more; more = in.continues(']')) {
      tags.add(parser.text());
      operands.add(TypedOperands.parse(parser));
    }
    return new OperandBundles(tags, operands);
  }

  /** Makes these the op's last operands, and returns how many they are. */
  long addTo(OpParser parser) {
    operands.forEach(bundle -> bundle.addTo(parser));
    long[] sizes = operands.stream().mapToLong(bundle -> bundle.names().size()).toArray();
    parser.set(SIZES, Segments.of(sizes));
    if (!tags.isEmpty()) {
      parser.set(TAGS, Attribute.array(tags));
    }
    return Arrays.stream(sizes).sum();
  }

  static ImmutableLongList sizes(Op op) {
    return op.attributes()
        .get(SIZES, Attribute.IntArray.class)
        .map(Attribute.IntArray::values)
        .orElse(LongLists.immutable.empty());
  }

  /** Returns whether the op's tags are one string for each bundle, or absent if there are none. */
  static boolean canPrint(Op op) {
    List<Attribute> tags = op.attributes().elements(TAGS);
    return tags.size() == sizes(op).size()
        && tags.stream().allMatch(Text.class::isInstance)
        && op.attributes().has(TAGS) != tags.isEmpty();
  }

  /** Prints the bundles of an op that has some. */
  static void print(OpPrinter out, Op op) {
    ImmutableLongList sizes = sizes(op);
    int start = op.operandCount() - (int) sizes.sum();
    List<Attribute> tags = op.attributes().elements(TAGS);
    List<Value> operands = op.operands();
    for (int i = 0; i < sizes.size(); i++) {
      List<Value> bundle = operands.subList(start, start + (int) sizes.get(i));
      out.add(i == 0 ? "[" : ", ").add(tags.get(i)).add("(");
      if (!bundle.isEmpty()) {
        out.typedValues(bundle);
      }
      out.add(")");
      start += bundle.size();
    }
    out.add("]");
  }

  /** The bundles of {@code llvm.intr.assume}, as its format names them. */
  static final class AsDirective implements Directive {
    @Override
    public boolean isNext(OpParser parser) {
      return parser.tokens().peek() == '[';
    }

    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      OperandBundles bundles = OperandBundles.parse(parser);
      bundles.operands().forEach(bundle -> bundle.addTo(slots.get(0), slots.get(1)));
      if (!bundles.tags().isEmpty()) {
        slots.get(2).set(Attribute.array(bundles.tags()));
      }
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      Op op = slots.get(0).op();
      if (!canPrint(op)) {
        return false;
      }
      if (sizes(op).notEmpty()) {
        OperandBundles.print(out, op);
      }
      return true;
    }
  }
}
