package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Attribute;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.Slot;
import dev.settle.graph.fold.DenseElements;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** The directives of {@code convolution}. */
final class ConvolutionDirectives {
  private ConvolutionDirectives() {}

  static Optional<Directive> of(String name) {
    Directive directive =
        switch (name) {
          case "ConvolutionDimensions" -> new Dimensions();
          case "WindowAttributes" -> new Window();
          default -> null;
        };
    return Optional.ofNullable(directive);
  }

  /**
   * {@code [b, 0, f]x[0, i, o]->[b, 0, f]}: the layouts of the input, the kernel and the result.
   */
  private record Dimensions() implements Directive {
    private static final String PREFIX = "#stablehlo.conv<";
    private static final List<String> DATA = List.of("b", "f");
    private static final List<String> KERNEL = List.of("i", "o");
    private static final Pattern LAYOUTS = Pattern.compile("\\[([^]]*)]x\\[([^]]*)]->\\[([^]]*)]");

    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      String input = readLayout(parser, DATA);
      parser.tokens().expect("x");
      String kernel = readLayout(parser, KERNEL);
      parser.tokens().expect("->");
      String result = readLayout(parser, DATA);
      slots.get(0).set(new Attribute.Opaque(PREFIX + input + "x" + kernel + "->" + result + ">"));
    }

    private static String readLayout(OpParser parser, List<String> letters) {
      Tokens in = parser.tokens();
      List<String> roles = new ArrayList<>();
      for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
        roles.add(
            in.isAtWord()
                ? letters.get(in.choice(letters))
                : Long.toString(in.natural(Integer.MAX_VALUE)));
      }
      if (!isLayout(roles, letters)) {
        throw parser.error(
            "the layout %s must have each of %s once, and the spatial dimensions from 0 up"
                .formatted(roles, letters));
      }
      return roles.toString();
    }

    private static boolean isLayout(List<String> roles, List<String> letters) {
      Set<String> wanted = new HashSet<>(letters);
      IntStream.range(0, roles.size() - letters.size())
          .forEach(i -> wanted.add(Integer.toString(i)));
      return wanted.equals(new HashSet<>(roles));
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      String body = Bodies.between(PREFIX, slots.get(0).attribute(), ">").orElse("");
      out.add(body);
      Matcher layouts = LAYOUTS.matcher(body);
      return layouts.matches()
          && isLayout(roles(layouts.group(1)), DATA)
          && isLayout(roles(layouts.group(2)), KERNEL)
          && isLayout(roles(layouts.group(3)), DATA);
    }

    private static List<String> roles(String layout) {
      return List.of(layout.split(", ", -1));
    }
  }

  /** The entries of {@code window = {...}}, in the order of the directive's slots. */
  private enum Entry {
    STRIDE,
    PAD,
    LHS_DILATE,
    RHS_DILATE,
    REVERSE;

    String keyword() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * {@code stride = [2], pad = [[0, 1]], reverse = [false]} and so on, each once and in any order.
   */
  private record Window() implements Directive {
    private static final List<Entry> ENTRIES = List.of(Entry.values());
    private static final List<String> KEYWORDS = ENTRIES.stream().map(Entry::keyword).toList();
    private static final Pattern FLAGS =
        Pattern.compile("array<i1(?:: ((?:true|false)(?:, (?:true|false))*+))?>");

    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Tokens in = parser.tokens();
      for (boolean more = in.isAtWord(); more; more = in.accept(',') && in.isAtWord()) {
        int index = in.choice(KEYWORDS);
        if (slots.get(index).attribute().isPresent()) {
          throw parser.error("the window gives '" + KEYWORDS.get(index) + "' twice");
        }
        in.expect('=');
        slots
            .get(index)
            .set(
                switch (ENTRIES.get(index)) {
                  case PAD -> readPadding(parser);
                  case REVERSE -> readFlags(parser);
                  case STRIDE, LHS_DILATE, RHS_DILATE -> Numbers.array(Numbers.readList(parser));
                });
      }
    }

    private static Attribute readPadding(OpParser parser) {
      Tokens in = parser.tokens();
      LongArrayList sizes = new LongArrayList();
      for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
        LongList pair = Numbers.readList(parser);
        if (pair.size() != 2) {
          throw parser.error("a padding has two numbers, not " + pair.size());
        }
        sizes.addAll(pair);
      }
      Type type = Type.tensor(Types.I64, sizes.size() / 2, 2);
      boolean isSplat = sizes.distinct().size() <= 1;
      return new Attribute.Dense(isSplat ? sizes.distinct().makeString() : pairs(sizes), type);
    }

    private static String pairs(LongList sizes) {
      StringJoiner text = new StringJoiner(", ", "[", "]");
      for (int i = 0; i < sizes.size(); i += 2) {
        text.add("[" + sizes.get(i) + ", " + sizes.get(i + 1) + "]");
      }
      return text.toString();
    }

    /** Older files write the flags as numbers. */
    private static Attribute readFlags(OpParser parser) {
      Tokens in = parser.tokens();
      StringJoiner text = new StringJoiner(", ", "array<i1: ", ">").setEmptyValue("array<i1>");
      for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
        long flag = in.isAtWord() ? in.choice(List.of("false", "true")) : Numbers.read(parser);
        text.add(Boolean.toString(flag != 0));
      }
      return new Attribute.Opaque(text.toString());
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      StringJoiner text = new StringJoiner(", ");
      for (int i = 0; i < slots.size(); i++) {
        Optional<Attribute> held = slots.get(i).attribute();
        Optional<String> spelled =
            switch (ENTRIES.get(i)) {
              case PAD -> held.flatMap(Window::spellPadding);
              case REVERSE -> held.flatMap(Window::spellFlags);
              case STRIDE, LHS_DILATE, RHS_DILATE -> Numbers.ofArray(held).map(Numbers::spell);
            };
        if (spelled.isPresent()) {
          text.add(KEYWORDS.get(i) + " = " + spelled.get());
        } else if (held.isPresent()) {
          return false;
        }
      }
      out.add(text);
      return true;
    }

    private static Optional<String> spellPadding(Attribute padding) {
      if (!(padding instanceof Attribute.Dense dense)) {
        return Optional.empty();
      }
      long count = ShapedType.of(dense.type()).map(ShapedType::count).orElse(-1L);
      if (count < 0
          || count > DenseElements.LIMIT
          || !dense.type().equals(Type.tensor(Types.I64, count / 2, 2))) {
        return Optional.empty();
      }
      LongList listed = dense.integers();
      LongList sizes =
          listed.size() == 1 ? LongArrayList.newWithNValues((int) count, listed.get(0)) : listed;
      return sizes.size() == count ? Optional.of(pairs(sizes)) : Optional.empty();
    }

    private static Optional<String> spellFlags(Attribute flags) {
      Matcher list = FLAGS.matcher(flags.toString());
      return list.matches()
          ? Optional.of("[" + Objects.requireNonNullElse(list.group(1), "") + "]")
          : Optional.empty();
    }
  }
}
