package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Type;
import dev.settle.graph.TypeText;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/** Takes apart LLVM's aggregate types, whose members are written without {@code !llvm.}. */
final class LlvmTypes {
  static final String PREFIX = "!llvm.";
  static final Type VOID = new Type.Named("!llvm.void");

  private static final Pattern OWN_NAME =
      Pattern.compile(
          "(array|func|label|metadata|ppc_fp128|ptr|struct|target|token|void|x86_amx)\\b");

  private static final Pattern ANY_TYPE =
      Pattern.compile(
          "("
              + OWN_NAME
              + "|![\\w.]+\\.\\w+)(<.*>)?|(vector|memref|tensor|complex|tuple)<.+>"
              + "|[su]?i\\d{1,7}|(b?f16|t?f32|f64|f80|f128|f[468]E\\w+|index|none)");

  private LlvmTypes() {}

  /** Returns whether a member looks like a type. The reader has not looked into it. */
  static boolean isType(String member) {
    return ANY_TYPE.matcher(member).matches();
  }

  /** Returns the type of an array of {@code size} elements. */
  static Type array(long size, Type element) {
    return new Type.Named(PREFIX + "array<" + size + " x " + asMember(element) + ">");
  }

  /** Returns the type of a struct that has two fields and no name. */
  static Type pair(Type first, Type second) {
    return new Type.Named(PREFIX + "struct<(" + asMember(first) + ", " + asMember(second) + ")>");
  }

  static boolean isArray(Type type) {
    return body(type, "array").isPresent();
  }

  /** Returns the type of what nested arrays and structs hold at {@code position}, if anything. */
  static Optional<Type> memberAt(Type container, ImmutableLongList position) {
    Optional<Type> member = Optional.of(container);
    for (long index : position.toArray()) {
      member = member.flatMap(outer -> element(outer, index).or(() -> field(outer, index)));
    }
    return member;
  }

  private static Optional<Type> element(Type array, long index) {
    return body(array, "array")
        .map(body -> body.split(" x ", 2))
        .filter(parts -> parts.length == 2 && isBelow(index, parts[0]) && isType(parts[1]))
        .map(parts -> member(parts[1]));
  }

  private static boolean isBelow(long index, String size) {
    return index >= 0
        && size.matches("[0-9]+")
        && BigInteger.valueOf(index).compareTo(new BigInteger(size)) < 0;
  }

  /** The fields follow the struct's name and the word {@code packed}, if it has those. */
  private static Optional<Type> field(Type struct, long index) {
    return body(struct, "struct")
        .map(body -> TypeText.split(body, ' '))
        .flatMap(words -> list(words.get(words.size() - 1)))
        .filter(fields -> index >= 0 && index < fields.size())
        .map(fields -> fields.get((int) index))
        .filter(LlvmTypes::isType)
        .map(LlvmTypes::member);
  }

  /** Returns the text between the brackets of a type of the given name. */
  static Optional<String> body(Type type, String name) {
    String head = PREFIX + name + "<";
    return type instanceof Type.Named named && named.text().startsWith(head)
        ? Optional.of(named.text().substring(head.length(), named.text().length() - 1))
        : Optional.empty();
  }

  /** Returns the items of {@code (a, b)}, or nothing for other text. */
  static Optional<List<String>> list(String text) {
    if (!text.startsWith("(") || !text.endsWith(")")) {
      return Optional.empty();
    }
    String items = text.substring(1, text.length() - 1);
    return Optional.of(items.isBlank() ? List.of() : TypeText.split(items, ','));
  }

  /** Returns the type that {@code text} stands for inside another of LLVM's types. */
  static Type member(String text) {
    return TypeText.type(OWN_NAME.matcher(text).lookingAt() ? PREFIX + text : text);
  }

  /** The reverse of {@link #member}. */
  static String asMember(Type type) {
    String text = type.toString();
    return text.startsWith(PREFIX) ? text.substring(PREFIX.length()) : text;
  }
}
