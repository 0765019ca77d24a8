package dev.settle.graph.dialect.core;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.dialect.core.ArithForm.Option;
import dev.settle.graph.dialect.core.ArithForm.Typing;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Prints the custom forms of the {@code arith} dialect. */
final class ArithPrinter {
  private static final Pattern FLAGS = Pattern.compile("<[a-z]+(?:, [a-z]+){0,8}>");

  private ArithPrinter() {}

  /** Prints a well-formed op, or prints nothing and returns false. */
  static boolean print(OpPrinter out, Op op) {
    if (op.is("arith.constant")) {
      boolean typed = op.attributes().get("value").flatMap(Attribute::valueType).isPresent();
      if (typed) {
        out.add(op.name()).otherAttributes(op, "value").add(" ").attribute(op, "value");
      }
      return typed;
    }
    Optional<ArithForm> form = ArithForm.of(op.name()).filter(known -> fits(op, known.typing()));
    form.ifPresent(known -> print(out, op, known));
    return form.isPresent();
  }

  /** Returns whether the types that the form leaves out are those that the reader assumes. */
  private static boolean fits(Op op, Typing typing) {
    Type first = op.operand(0).type();
    return switch (typing) {
      case SAME, PAIR -> op.results().stream().allMatch(result -> result.type().equals(first));
      case COMPARISON -> op.result(0).type().equals(ArithForm.truthLike(first));
      case CARRY, SELECT, CAST -> true;
    };
  }

  private static void print(OpPrinter out, Op op, ArithForm form) {
    List<String> said = new ArrayList<>();
    out.add(op.name()).add(" ");
    if (!form.predicates().isEmpty()) {
      int predicate = (int) op.attributes().integer(ArithForm.PREDICATE).orElseThrow();
      out.add(form.predicates().get(predicate)).add(", ");
      said.add(ArithForm.PREDICATE);
    }
    out.values(op.operands());
    for (Option option : Option.values()) {
      Optional<String> text =
          op.attributes()
              .get(option.attribute)
              .filter(unused -> form.options().contains(option))
              .flatMap(value -> spell(option, value));
      if (text.isPresent()) {
        out.add(text.get());
        said.add(option.attribute);
      }
    }
    out.otherAttributes(op, said.toArray(new String[0])).add(" : ");
    types(out, op, form.typing());
  }

  /** A value that the keyword cannot say stays in the dictionary. */
  private static Optional<String> spell(Option option, Attribute value) {
    if (option == Option.EXACT) {
      return value instanceof Attribute.Unit ? Optional.of(" exact") : Optional.empty();
    }
    if (option == Option.ROUNDING) {
      List<String> modes = ArithForm.ROUNDING_MODES;
      return modes.stream()
          .filter(mode -> value.equals(Attribute.of(modes.indexOf(mode), Types.I32)))
          .map(mode -> " " + mode)
          .findFirst();
    }
    String head = ArithForm.FLAGS_PREFIX + option.keyword;
    String text = value.toString();
    String flags = text.startsWith(head) ? text.substring(head.length()) : "";
    if (!FLAGS.matcher(flags).matches()) {
      return Optional.empty();
    }
    return Optional.of(flags.equals("<none>") ? "" : " " + option.keyword + flags);
  }

  private static void types(OpPrinter out, Op op, Typing typing) {
    Type first = op.operand(0).type();
    switch (typing) {
      case SAME, PAIR, COMPARISON -> out.type(first);
      case CARRY -> out.typesOf(op.results());
      case CAST -> out.typesOf(op.operands()).add(" to ").typesOf(op.results());
      case SELECT -> {
        if (!first.equals(Types.I1)) {
          out.type(first).add(", ");
        }
        out.typesOf(op.results());
      }
    }
  }
}
