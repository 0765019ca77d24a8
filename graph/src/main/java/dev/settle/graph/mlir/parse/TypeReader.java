package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attribute;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.mlir.text.Grammar;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Reads types. Each spelling is parsed once, and then found by its bytes. */
final class TypeReader {
  private static final int LONGEST_SHARED = 512;
  private static final int WIDEST_INTEGER = (1 << 24) - 1;
  private static final Set<String> KEYWORDS =
      Set.of("tensor", "vector", "memref", "complex", "tuple", "index", "none");
  private static final Set<String> FLOATS =
      Set.of(
          "f16",
          "bf16",
          "tf32",
          "f32",
          "f64",
          "f80",
          "f128",
          "f4E2M1FN",
          "f6E2M3FN",
          "f6E3M2FN",
          "f8E3M4",
          "f8E4M3",
          "f8E4M3FN",
          "f8E4M3FNUZ",
          "f8E4M3B11FNUZ",
          "f8E5M2",
          "f8E5M2FNUZ",
          "f8E8M0FNU");

  private final Scanner in;
  private final Source source;
  private final Aliases aliases;
  private final DialectBodies bodies;
  private final CompositeTypes composites;
  private final Nesting nesting;
  private final SpanTable<Type> types;
  private final SpanTable<Type.Signature> signatures;

  TypeReader(Scanner in, Aliases aliases, DialectBodies bodies, Supplier<Attribute> attributes) {
    this.bodies = bodies;
    this.composites = new CompositeTypes(in, aliases, this::type, attributes);
    this.in = in;
    this.source = in.source;
    this.aliases = aliases;
    this.nesting = new Nesting(in, "types");
    this.types = new SpanTable<>(source);
    this.signatures = new SpanTable<>(source);
  }

  static boolean isFloat(Type type) {
    return type instanceof Type.Named named && FLOATS.contains(named.text());
  }

  /** Returns whether a type is next. */
  boolean isNext() {
    int start = in.next();
    if (!Grammar.isWordStart(in.peek())) {
      return in.peek() == '!' || in.peek() == '(';
    }
    String word = source.text(start, source.wordEnd(start));
    return KEYWORDS.contains(word) || FLOATS.contains(word) || digitsOfInteger(word, start) > 0;
  }

  /** Reads the body of a dialect's type whose name is left out. */
  Type after(String prefix) {
    in.next();
    return bodies.type(prefix, nesting);
  }

  void defineAlias() {
    aliases.define(nesting, this::type);
  }

  Type type() {
    if (in.peek() == '(') {
      nesting.enter();
      Type.Signature function = parseSignature();
      nesting.leave();
      return function;
    }
    if (nesting.depth() > 0 || aliases.isDefining()) {
      return parse();
    }
    int start = in.offset();
    int end = likelyEnd(start);
    Type type = types.get(start, end);
    if (type != null) {
      in.moveTo(end);
      return type;
    }
    type = parse();
    if (in.offset() == end) {
      types.put(start, end, type);
    }
    return type;
  }

  /** A wrong guess only costs time, since a spelling is kept only if parsing ends there too. */
  private int likelyEnd(int start) {
    int end = source.at(start) == '!' ? source.nameEnd(start + 1) : source.wordEnd(start);
    if (source.at(end) != '<') {
      return end;
    }
    int depth = 0;
    do {
      int c = source.at(end);
      if (c < ' ' || end - start > LONGEST_SHARED) {
        return start;
      }
      depth += c == '<' ? 1 : 0;
      depth -= c == '>' ? 1 : 0;
      end++;
    } while (depth > 0);
    return end;
  }

  /** Reads an op's function type. It mostly ends a line, and most such lines end alike. */
  Type.Signature signature() {
    int start = in.next();
    if (source.at(start) != '(') {
      if (source.at(start) == '!' && type() instanceof Type.Signature aliased) {
        return aliased;
      }
      throw source.expected(start, "a function type");
    }
    int end = lineEnd(start);
    Type.Signature signature = signatures.get(start, end);
    if (signature != null) {
      in.moveTo(end);
      return signature;
    }
    signature = parseSignature();
    if (in.offset() == end) {
      signatures.put(start, end, signature);
    }
    return signature;
  }

  /** Stops before a location too. Returns {@code start} if the line is long. */
  private int lineEnd(int start) {
    byte[] bytes = source.bytes;
    int limit = start + Math.min(bytes.length - start, LONGEST_SHARED);
    for (int i = start; i < limit; i++) {
      if (bytes[i] <= ' ' && (bytes[i] < ' ' || source.has(i + 1, "loc("))) {
        return i;
      }
    }
    return start;
  }

  private Type.Signature parseSignature() {
    List<Type> inputs = parenthesized();
    in.expect("->");
    return Type.function(inputs, results());
  }

  /** Reads what follows an arrow: one type, or any number in parentheses. */
  List<Type> results() {
    return in.peek() == '(' ? parenthesized() : List.of(type());
  }

  /** Reads an arrow and what follows it, if there is one. */
  List<Type> optionalResults() {
    return in.accept("->") ? results() : List.of();
  }

  private List<Type> parenthesized() {
    List<Type> list = new ArrayList<>();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      list.add(type());
    }
    return list;
  }

  /** Reads one or more types, with commas between them. */
  List<Type> list() {
    List<Type> list = new ArrayList<>();
    do {
      list.add(type());
    } while (in.accept(','));
    return list;
  }

  private Type parse() {
    int start = in.next();
    if (in.peek() == '!') {
      return dialectType(in.name('!', "a type"), start);
    }
    String word = in.word("a type");
    return switch (word) {
      case "tensor", "vector", "memref", "complex", "tuple" -> composite(word);
      case "i1" -> Types.I1;
      case "i32" -> Types.I32;
      case "i64" -> Types.I64;
      case "f32" -> Types.F32;
      case "index" -> Types.INDEX;
      case "none" -> new Type.Named(word);
      default -> FLOATS.contains(word) ? new Type.Named(word) : integer(word, start);
    };
  }

  /** Returns where the digits start in the name of an integer type, or 0 if it is no such name. */
  private int digitsOfInteger(String word, int start) {
    int digits = word.startsWith("si") || word.startsWith("ui") ? 2 : 1;
    boolean isInteger =
        word.charAt(digits - 1) == 'i'
            && word.length() > digits
            && source.digitsEnd(start + digits) == start + word.length();
    return isInteger ? digits : 0;
  }

  private Type integer(String word, int start) {
    int digits = digitsOfInteger(word, start);
    int end = start + word.length();
    if (digits == 0) {
      throw source.expected(start, "a type");
    }
    long width = source.decimal(start + digits, end);
    if (width < 0 || width > WIDEST_INTEGER) {
      throw source.error(start, "an integer type has at most " + WIDEST_INTEGER + " bits");
    }
    return digits == 1
        ? new Type.Int((int) width)
        : new Type.Named(word.substring(0, digits) + width);
  }

  private Type dialectType(String name, int start) {
    return name.contains(".") || source.at(in.offset()) == '<'
        ? bodies.type(name, nesting)
        : (Type) aliases.get(name, start, nesting);
  }

  private Type composite(String keyword) {
    nesting.enter();
    Type type =
        switch (keyword) {
          case "tensor" -> composites.shaped(ShapedType.Kind.TENSOR);
          case "vector" -> composites.shaped(ShapedType.Kind.VECTOR);
          case "memref" -> composites.shaped(ShapedType.Kind.MEMREF);
          case "complex" -> composites.complex();
          default -> composites.tuple();
        };
    nesting.leave();
    return type;
  }
}
