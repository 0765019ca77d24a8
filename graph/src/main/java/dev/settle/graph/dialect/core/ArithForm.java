package dev.settle.graph.dialect.core;

import dev.settle.graph.Type;
import dev.settle.graph.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The custom form of an {@code arith} op other than a constant: a predicate, operands, options,
 * attributes and types, in that order.
 *
 * @param predicates the keywords of a comparison, in order of their numbers
 */
record ArithForm(int operands, Typing typing, Set<Option> options, List<String> predicates) {
  /** What follows the colon. */
  enum Typing {
    /** The type of all operands and the result. */
    SAME,
    /** The type of all operands and both results. */
    PAIR,
    /** The type of the operands and the sum, and then that of the carry. */
    CARRY,
    /** The type of the operands. The result is a truth value of their shape. */
    COMPARISON,
    /** The type of the condition, unless it is {@code i1}, and then that of the rest. */
    SELECT,
    /** The type of each operand, {@code to}, and that of the result. */
    CAST
  }

  /** An attribute that is written as a keyword, in the order in which they may follow operands. */
  enum Option {
    EXACT("exact", "isExact"),
    ROUNDING("", "roundingmode"),
    OVERFLOW("overflow", "overflowFlags"),
    FASTMATH("fastmath", "fastmath");

    final String keyword;
    final String attribute;

    Option(String keyword, String attribute) {
      this.keyword = keyword;
      this.attribute = attribute;
    }
  }

  static final String PREDICATE = "predicate";
  static final String FLAGS_PREFIX = "#arith.";
  static final List<String> ROUNDING_MODES =
      words("to_nearest_even downward upward toward_zero to_nearest_away");

  private static final Map<String, ArithForm> FORMS = new HashMap<>();

  static {
    add("addi subi muli shli", 2, Typing.SAME, Option.OVERFLOW);
    add("divui divsi shrui shrsi", 2, Typing.SAME, Option.EXACT);
    add("ceildivui ceildivsi floordivsi remui remsi andi ori xori", 2, Typing.SAME);
    add("maxsi maxui minsi minui", 2, Typing.SAME);
    add("addf subf mulf divf remf", 2, Typing.SAME, Option.FASTMATH);
    add("maximumf maxnumf minimumf minnumf", 2, Typing.SAME, Option.FASTMATH);
    add("negf", 1, Typing.SAME, Option.FASTMATH);
    add("mulsi_extended mului_extended", 2, Typing.PAIR);
    add("addui_extended", 2, Typing.CARRY);
    add("select", 3, Typing.SELECT);
    add("extui extsi uitofp sitofp fptoui fptosi index_cast index_castui bitcast", 1, Typing.CAST);
    add("trunci", 1, Typing.CAST, Option.OVERFLOW);
    add("extf", 1, Typing.CAST, Option.FASTMATH);
    add("truncf", 1, Typing.CAST, Option.ROUNDING, Option.FASTMATH);
    add("scaling_extf", 2, Typing.CAST, Option.FASTMATH);
    add("scaling_truncf", 2, Typing.CAST, Option.ROUNDING, Option.FASTMATH);
    List<String> ofIntegers = words("eq ne slt sle sgt sge ult ule ugt uge");
    List<String> ofFloats =
        words("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true");
    FORMS.put("arith.cmpi", new ArithForm(2, Typing.COMPARISON, Set.of(), ofIntegers));
    FORMS.put("arith.cmpf", new ArithForm(2, Typing.COMPARISON, Set.of(Option.FASTMATH), ofFloats));
  }

  private static void add(String names, int operands, Typing typing, Option... options) {
    for (String name : words(names)) {
      FORMS.put("arith.".concat(name), new ArithForm(operands, typing, Set.of(options), List.of()));
    }
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  static Optional<ArithForm> of(String opName) {
    return Optional.ofNullable(FORMS.get(opName));
  }

  /** Returns the type of a comparison of two values of {@code type}. */
  static Type truthLike(Type type) {
    if (type instanceof Type.Tensor tensor) {
      return new Type.Tensor(tensor.shape(), Types.I1);
    }
    if (type instanceof Type.Named named && named.text().matches("(vector|tensor)<.*")) {
      return new Type.Named(named.text().replaceFirst("(<[\\[\\]0-9?x]*+)[^,>]+", "$1i1"));
    }
    return Types.I1;
  }
}
