package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Attribute;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.Slot;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** The directives of StableHLO that write a few operands or attributes. */
final class SmallDirectives {
  private SmallDirectives() {}

  static Optional<Directive> of(String name) {
    Directive directive =
        switch (name) {
          case "VariadicOperandWithAttribute" -> new LeadingOperands();
          case "SliceRanges" -> new SliceRanges();
          case "ExponentMantissa" -> new ExponentMantissa();
          case "CustomCallTarget" -> new CallTarget();
          default -> null;
        };
    return Optional.ofNullable(directive);
  }

  /** {@code %a, %b,} with a comma after each. */
  private record LeadingOperands() implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      while (parser.tokens().peek() == '%') {
        slots.get(0).add(parser.reference());
        parser.tokens().expect(',');
      }
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      List<Value> values = slots.get(0).values();
      out.values(values).add(values.isEmpty() ? "" : ",");
      return true;
    }
  }

  /** {@code [0:4, 0:8:2]}: a start, a limit and maybe a stride for each dimension. */
  private record SliceRanges() implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Tokens in = parser.tokens();
      LongArrayList starts = new LongArrayList();
      LongArrayList limits = new LongArrayList();
      LongArrayList strides = new LongArrayList();
      for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
        starts.add(Numbers.read(parser));
        in.expect(':');
        limits.add(Numbers.read(parser));
        strides.add(in.accept(':') ? Numbers.read(parser) : 1);
      }
      slots.get(0).set(Numbers.array(starts));
      slots.get(1).set(Numbers.array(limits));
      slots.get(2).set(Numbers.array(strides));
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      List<LongList> lists =
          slots.stream().flatMap(slot -> Numbers.ofArray(slot.attribute()).stream()).toList();
      if (lists.size() < slots.size()
          || lists.stream().anyMatch(list -> list.size() != lists.get(0).size())) {
        return false;
      }
      StringJoiner ranges = new StringJoiner(", ", "[", "]");
      for (int i = 0; i < lists.get(0).size(); i++) {
        long stride = lists.get(2).get(i);
        ranges.add(
            lists.get(0).get(i) + ":" + lists.get(1).get(i) + (stride == 1 ? "" : ":" + stride));
      }
      out.add(ranges);
      return true;
    }
  }

  /** {@code e5m10}: the bits of a float's exponent and mantissa. */
  private record ExponentMantissa() implements Directive {
    private static final Pattern FORMAT = Pattern.compile("e([0-9]{1,9})m([0-9]{1,9})");

    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      String word = parser.tokens().word("a format such as 'e5m10'");
      Matcher bits = FORMAT.matcher(word);
      if (!bits.matches()) {
        throw parser.error("the format must be like 'e5m10', not '" + word + "'");
      }
      slots.get(0).set(Attribute.of(Long.parseLong(bits.group(1)), Types.I32));
      slots.get(1).set(Attribute.of(Long.parseLong(bits.group(2)), Types.I32));
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      String word = "e" + bits(slots.get(0)) + "m" + bits(slots.get(1));
      out.add(word);
      return FORMAT.matcher(word).matches();
    }

    private static String bits(Slot slot) {
      return slot.attribute().orElse(null) instanceof Attribute.Int number
              && number.type().equals(Types.I32)
          ? number.value().toString()
          : "";
    }
  }

  /** {@code @name}, which is held as a string and names nothing in the module. */
  private record CallTarget() implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      slots.get(0).set(Attribute.of(parser.symbolName()));
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      Slot target = slots.get(0);
      Optional<String> name = target.op().attributes().text(target.name());
      name.ifPresent(text -> out.add(new Attribute.Symbol(text)));
      return name.isPresent() && name.map(Attribute::of).equals(target.attribute());
    }
  }
}
