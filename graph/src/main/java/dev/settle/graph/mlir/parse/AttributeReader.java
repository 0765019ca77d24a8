package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Location;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.affine.AffineParser;
import dev.settle.graph.mlir.text.Grammar;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.eclipse.collections.impl.list.mutable.FastList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** Reads attributes. Ops whose dictionaries are spelled alike share one. */
final class AttributeReader {
  private static final int LONGEST_SHARED = 4096;

  /** The words that start an attribute that is no type, but for the location that may end an op. */
  private static final Set<String> KEYWORDS =
      Set.of(
          "true",
          "false",
          "unit",
          "dense",
          "array",
          "affine_map",
          "affine_set",
          "strided",
          "dense_resource",
          "sparse",
          "distinct");

  final LocationReader locations;
  private final Scanner in;
  private final Aliases aliases;
  private final TypeReader types;
  private final DialectBodies bodies;
  private final Nesting nesting;
  private final SpanTable<Attributes> dictionaries;
  private final SpanTable<String> keys;
  private final IdentityHashMap<Attribute, Type> opaqueTypes = new IdentityHashMap<>();

  AttributeReader(Scanner in, Aliases aliases, TypeReader types, DialectBodies bodies) {
    this.bodies = bodies;
    this.in = in;
    this.aliases = aliases;
    this.types = types;
    this.nesting = new Nesting(in, "attributes");
    this.dictionaries = new SpanTable<>(in.source);
    this.keys = new SpanTable<>(in.source);
    this.locations = new LocationReader(in, aliases, nesting, this::attribute);
  }

  void defineAlias() {
    aliases.define(nesting, () -> in.accept("loc") ? locations.parenthesized() : attribute());
  }

  /** Reads the dictionary of an op or an argument, if one is next. */
  Attributes optionalDictionary() {
    return in.peek() == '{' ? dictionary() : Attributes.EMPTY;
  }

  /** Reads the dictionary of an op or an argument. */
  Attributes dictionary() {
    int start = in.next();
    int end = likelyEnd(start);
    Attributes dictionary = dictionaries.get(start, end);
    if (dictionary != null) {
      in.moveTo(end);
      return dictionary;
    }
    dictionary = entries();
    if (in.offset() == end) {
      dictionaries.put(start, end, dictionary);
    }
    return dictionary;
  }

  /** A wrong guess only costs time, since a spelling is kept only if parsing ends there too. */
  private int likelyEnd(int start) {
    int depth = 0;
    int end = start;
    do {
      int c = in.source.at(end);
      if (c < ' ' || end - start > LONGEST_SHARED) {
        return start;
      }
      depth += c == '{' ? 1 : 0;
      depth -= c == '}' ? 1 : 0;
      end++;
    } while (depth > 0);
    return end;
  }

  private Attributes entries() {
    SortedMap<String, Attribute> entries = new TreeMap<>();
    for (boolean more = in.opens('{', '}'); more; more = in.continues('}')) {
      int start = in.next();
      String key = key();
      if (entries.put(key, in.accept('=') ? attribute() : Attribute.Unit.PRESENT) != null) {
        throw in.source.error(start, "the attribute " + Source.quote(key) + " is given twice");
      }
    }
    return Attributes.of(entries);
  }

  private String key() {
    int start = in.next();
    String key = in.wordOrString("the name of an attribute");
    if (key.isEmpty()) {
      throw in.source.error(start, "the name of an attribute cannot be empty");
    }
    String shared = keys.get(start, in.offset());
    if (shared != null) {
      return shared;
    }
    keys.put(start, in.offset(), key);
    return key;
  }

  Attribute attribute() {
    int first = in.peek();
    if (first == '[' || first == '{') {
      nesting.enter();
      Attribute collection = first == '[' ? array() : entries();
      nesting.leave();
      return collection;
    }
    if (Numeral.isNext(in)) {
      Numeral number = Numeral.read(in);
      Type type = in.accept(':') ? types.type() : number.defaultType();
      return noteType(number.as(type), type);
    }
    return switch (first) {
      case '"' -> typed(text());
      case '@' -> symbol(in);
      case '#' -> dialectAttribute();
      case '!', '(' -> new Attribute.OfType(types.type());
      default -> keywordAttribute();
    };
  }

  /** Returns whether an attribute is next. */
  boolean isNext() {
    int start = in.next();
    return "[{\"@#".indexOf(in.peek()) >= 0
        || Numeral.isNext(in)
        || types.isNext()
        || KEYWORDS.contains(in.source.text(start, in.source.wordEnd(start)));
  }

  /** Reads the body of a dialect's attribute whose name is left out. */
  Attribute after(String prefix) {
    if (in.peek() == '<') {
      return verbatim(prefix);
    }
    Verbatim body = bodies.readUnwrapped(prefix, nesting);
    return new Attribute.Opaque(body.text(), body.symbols());
  }

  Text text() {
    return Text.ofBytes(in.stringBytes());
  }

  private Attribute array() {
    List<Attribute> elements = new ArrayList<>();
    for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
      elements.add(attribute());
    }
    return Attribute.array(elements);
  }

  static Attribute.Symbol symbol(Scanner in) {
    FastList<String> path = FastList.newList(1);
    do {
      path.add(symbolName(in));
    } while (in.source.isAtNestedSymbol(in.offset()) && in.accept("::"));
    return new Attribute.Symbol(path.toImmutable());
  }

  static String symbolName(Scanner in) {
    in.expect('@');
    return in.wordOrString("a name after '@'");
  }

  /** An attribute that is followed by a type is kept as text. */
  private Attribute typed(Attribute value) {
    if (!in.accept(':')) {
      return value;
    }
    Type type = types.type();
    return noteType(new Attribute.Opaque(value + " : " + type, value.symbols()), type);
  }

  private Attribute noteType(Attribute value, Type type) {
    if (value instanceof Attribute.Opaque) {
      opaqueTypes.put(value, type);
    }
    return value;
  }

  /** Returns the type that followed an attribute that is kept as text, if one did. */
  Optional<Type> typeOfOpaque(Attribute value) {
    return Optional.ofNullable(opaqueTypes.get(value));
  }

  /** Reads a constant whose type is not written. An alias has a type of its own. */
  Attribute elements(Type type) {
    if (in.accept("dense")) {
      return new DenseReader(in, nesting).readAs(type);
    }
    if (in.isAt("dense_resource") || in.isAt("sparse")) {
      return noteType(new Attribute.Opaque(verbatim(in.word("a constant")) + " : " + type), type);
    }
    if (in.peek() != '#') {
      throw in.expected("a dense or sparse constant");
    }
    return attribute();
  }

  private Attribute dialectAttribute() {
    int start = in.next();
    String name = in.name('#', "an attribute");
    if (in.source.at(in.offset()) == '<') {
      return typed(verbatim(name));
    }
    if (name.contains(".")) {
      return typed(new Attribute.Opaque(name));
    }
    Object value = aliases.get(name, start, nesting);
    return value instanceof Location
        ? new Attribute.Opaque(aliases.spell(value, start))
        : (Attribute) value;
  }

  private Attribute verbatim(String head) {
    Verbatim body = bodies.read(head, nesting);
    return new Attribute.Opaque(body.text(), body.symbols());
  }

  private Attribute keywordAttribute() {
    int start = in.next();
    if (!Grammar.isWordStart(in.peek())) {
      throw in.expected("an attribute");
    }
    String word = in.word("an attribute");
    return switch (word) {
      case "true" -> Attribute.of(true);
      case "false" -> Attribute.of(false);
      case "unit" -> Attribute.Unit.PRESENT;
      case "dense" -> new DenseReader(in, nesting).read(types);
      case "array" -> packedArray();
      case "affine_map" -> AffineParser.map(in);
      case "affine_set" -> AffineParser.set(in);
      case "strided" -> strided();
      case "dense_resource", "sparse" -> typed(verbatim(word));
      case "distinct" -> distinct();
      case "loc" -> new Attribute.Opaque(aliases.spell(locations.parenthesized(), start));
      default -> {
        in.moveTo(start);
        yield new Attribute.OfType(types.type());
      }
    };
  }

  /** It is kept as text, spelled as MLIR prints it. */
  private Attribute strided() {
    in.expect('<');
    StringJoiner strides = new StringJoiner(", ", "strided<[", "]");
    for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
      strides.add(numberOrUnknown());
    }
    String offset = "0";
    if (in.accept(',')) {
      in.expect("offset");
      in.expect(':');
      offset = numberOrUnknown();
    }
    in.expect('>');
    return new Attribute.Opaque(strides + (offset.equals("0") ? "" : ", offset: " + offset) + ">");
  }

  private String numberOrUnknown() {
    return in.accept('?') ? "?" : Numeral.read(in).integer(Types.INDEX).toString();
  }

  private Attribute distinct() {
    in.expect('[');
    long id = in.natural(Long.MAX_VALUE);
    in.expect(']');
    return verbatim("distinct[" + id + "]");
  }

  /** Arrays of floats and truth values are kept as text. */
  private Attribute packedArray() {
    in.expect('<');
    Type element = types.type();
    boolean integers = Numeral.widthOf(element) > 1 && Numeral.widthOf(element) <= Long.SIZE;
    LongArrayList values = new LongArrayList();
    StringJoiner text = new StringJoiner(", ", ": ", "").setEmptyValue("");
    for (boolean more = in.accept(':'); more; more = in.accept(',')) {
      if (integers) {
        values.add(Numeral.read(in).integer(element).longValue());
      } else if (in.isAt("true") || in.isAt("false")) {
        text.add(in.word("a truth value"));
      } else {
        text.add(Numeral.read(in).text());
      }
    }
    in.expect('>');
    return integers
        ? new Attribute.IntArray(element, values.toImmutable())
        : new Attribute.Opaque("array<" + element + text + ">");
  }
}
