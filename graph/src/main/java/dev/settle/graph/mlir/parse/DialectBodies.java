package dev.settle.graph.mlir.parse;

import dev.settle.graph.Dialects;
import dev.settle.graph.Type;
import dev.settle.graph.mlir.syntax.DialectSyntax;
import dev.settle.graph.mlir.text.Grammar;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the bracketed bodies of dialects' types and attributes, and gives each one spelling. */
final class DialectBodies {
  private static final Pattern STRING_OR_BLANK = Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")| ");

  private final Scanner in;
  private final Aliases aliases;
  private final Dialects dialects;

  /** The first spelling of each type whose blanks mean nothing, by its text without them. */
  private final Map<String, Type> spellings = new HashMap<>();

  DialectBodies(Scanner in, Aliases aliases, Dialects dialects) {
    this.in = in;
    this.aliases = aliases;
    this.dialects = dialects;
  }

  /** Reads the body that follows a keyword, or a name that starts with {@code !} or {@code #}. */
  Verbatim read(String head, Nesting nesting) {
    boolean tidy =
        Grammar.isWordStart(head.charAt(0))
            || dialectOf(head).filter(DialectSyntax::ignoresBlanks).isPresent();
    return new Verbatim(head, tidy, in, aliases, nesting).read();
  }

  /** Reads the rest of the type that starts with {@code name}, such as {@code !llvm.ptr}. */
  Type type(String name, Nesting nesting) {
    String text = in.source.at(in.offset()) == '<' ? read(name, nesting).text() : name;
    DialectSyntax dialect = dialectOf(name).orElse(null);
    if (dialect == null) {
      return new Type.Named(text);
    }
    Type type = dialect.type(text).orElse(new Type.Named(text));
    return dialect.ignoresBlanks()
        ? spellings.computeIfAbsent(withoutBlanks(type.toString()), unused -> type)
        : type;
  }

  private static String withoutBlanks(String text) {
    return STRING_OR_BLANK.matcher(text).replaceAll("$1");
  }

  private Optional<DialectSyntax> dialectOf(String name) {
    String dotted = name.contains(".") ? name.substring(1) : name.substring(1) + ".";
    return dialects.owning(dotted).orElse(null) instanceof DialectSyntax syntax
        ? Optional.of(syntax)
        : Optional.empty();
  }

  /**
   * Reads the {@code [...]} of {@code #ns<name[...]>}, whose {@code prefix} is {@code #ns.name}.
   */
  Verbatim readUnwrapped(String prefix, Nesting nesting) {
    return new Verbatim(prefix.replaceFirst("\\.", "<"), true, in, aliases, nesting)
        .readUnwrapped();
  }
}
