package dev.settle.graph.dialect.linalg;

import static dev.settle.graph.dialect.linalg.NumberKind.BOOLEAN;
import static dev.settle.graph.dialect.linalg.NumberKind.COMPLEX;
import static dev.settle.graph.dialect.linalg.NumberKind.FLOAT;
import static dev.settle.graph.dialect.linalg.NumberKind.INDEX;
import static dev.settle.graph.dialect.linalg.NumberKind.INTEGER;
import static java.util.Map.entry;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Builder;
import dev.settle.graph.InputException;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Builds linalg's functions of elements, from the ops that MLIR picks for each element type. */
final class ScalarOps {
  private static final Map<String, String> ON_ONE_FLOAT =
      Map.ofEntries(
          entry("abs", "math.absf"),
          entry("ceil", "math.ceil"),
          entry("erf", "math.erf"),
          entry("exp", "math.exp"),
          entry("floor", "math.floor"),
          entry("log", "math.log"),
          entry("negf", "arith.negf"),
          entry("round", "math.round"),
          entry("rsqrt", "math.rsqrt"),
          entry("sqrt", "math.sqrt"),
          entry("tanh", "math.tanh"));

  private static final Map<String, Map<NumberKind, String>> ON_TWO =
      Map.of(
          "add",
          Map.of(
              BOOLEAN,
              "arith.ori",
              INTEGER,
              "arith.addi",
              FLOAT,
              "arith.addf",
              COMPLEX,
              "complex.add"),
          "mul",
          Map.of(
              BOOLEAN,
              "arith.andi",
              INTEGER,
              "arith.muli",
              FLOAT,
              "arith.mulf",
              COMPLEX,
              "complex.mul"),
          "sub",
          Map.of(INTEGER, "arith.subi", FLOAT, "arith.subf", COMPLEX, "complex.sub"),
          "div",
          Map.of(INTEGER, "arith.divsi", FLOAT, "arith.divf", COMPLEX, "complex.div"),
          "div_unsigned",
          Map.of(INTEGER, "arith.divui"),
          "max_signed",
          ordering("arith.maxsi", "arith.maximumf"),
          "min_signed",
          ordering("arith.minsi", "arith.minimumf"),
          "max_unsigned",
          ordering("arith.maxui", "arith.maximumf"),
          "min_unsigned",
          ordering("arith.minui", "arith.minimumf"),
          "powf",
          Map.of(FLOAT, "math.powf"));

  private final Builder body;
  private final Function<String, InputException> error;

  ScalarOps(Builder body, Function<String, InputException> error) {
    this.body = body;
    this.error = error;
  }

  private static Map<NumberKind, String> ordering(String ofIntegers, String ofFloats) {
    return Map.of(BOOLEAN, ofIntegers, INTEGER, ofIntegers, FLOAT, ofFloats);
  }

  /** Returns how many values a function takes, or 0 if there is no such function. */
  static int arity(String function) {
    return switch (function) {
      case "select" -> 3;
      case "square", "reciprocal" -> 1;
      default -> {
        if (ON_TWO.containsKey(function)) {
          yield 2;
        }
        yield ON_ONE_FLOAT.containsKey(function) ? 1 : 0;
      }
    };
  }

  /** Applies a function to as many values as its {@link #arity}. */
  Value apply(String function, List<Value> operands) {
    Value last = operands.get(operands.size() - 1);
    Type type = last.type();
    if (operands.size() == 1) {
      return applyToOne(function, last);
    }
    String opName =
        function.equals("select")
            ? "arith.select"
            : ON_TWO.getOrDefault(function, Map.of()).get(NumberKind.of(type));
    if (opName == null || !operands.get(operands.size() - 2).type().equals(type)) {
      throw undefined(function, operands);
    }
    return op(opName, Attributes.EMPTY, operands, type);
  }

  private Value applyToOne(String function, Value operand) {
    if (NumberKind.of(operand.type()) != FLOAT) {
      throw undefined(function, List.of(operand));
    }
    String opName = ON_ONE_FLOAT.get(function);
    if (opName != null) {
      return op(opName, operand, operand.type());
    }
    return function.equals("square")
        ? apply("mul", List.of(operand, operand))
        : apply("div", List.of(real(1, operand.type()), operand));
  }

  private InputException undefined(String function, List<Value> operands) {
    return error.apply(
        "'%s' is not defined on elements of the types %s"
            .formatted(function, Builder.typesOf(operands)));
  }

  Value real(double number, Type type) {
    Attributes value = Attributes.of("value", new Attribute.Real(number, type));
    return op("arith.constant", value, List.of(), type);
  }

  /** Converts a number to another type. Integers are {@code unsigned} on both sides, or neither. */
  Value cast(Value value, Type to, boolean unsigned) {
    if (value.type().equals(to)) {
      return value;
    }
    NumberKind from = NumberKind.of(value.type());
    NumberKind target = NumberKind.of(to);
    if (target == COMPLEX) {
      return castToComplex(value, to, unsigned);
    } else if (from == INDEX && target.isInteger()) {
      return op("arith.index_cast", value, to);
    } else if (from == FLOAT && target.isInteger()) {
      return op(unsigned ? "arith.fptoui" : "arith.fptosi", value, to);
    } else if (from.isInteger() && target == FLOAT) {
      return op(unsigned ? "arith.uitofp" : "arith.sitofp", value, to);
    } else if (from.isInteger() && target.isInteger()) {
      return resize(value, to, unsigned ? "arith.extui" : "arith.extsi", "arith.trunci");
    } else if (from == FLOAT && target == FLOAT) {
      return resize(value, to, "arith.extf", "arith.truncf");
    }
    throw noCast(value, to);
  }

  private Value resize(Value value, Type to, String extend, String truncate) {
    int growth = NumberKind.width(to) - NumberKind.width(value.type());
    if (growth == 0) {
      throw noCast(value, to);
    }
    return op(growth > 0 ? extend : truncate, value, to);
  }

  private Value castToComplex(Value value, Type to, boolean unsigned) {
    Type part = partOf(to);
    if (NumberKind.of(part) != FLOAT) {
      throw noCast(value, to);
    }
    List<Value> parts;
    if (NumberKind.of(value.type()) == COMPLEX) {
      Value real = op("complex.re", value, partOf(value.type()));
      Value imaginary = op("complex.im", value, partOf(value.type()));
      parts = List.of(cast(real, part, unsigned), cast(imaginary, part, unsigned));
    } else {
      parts = List.of(cast(value, part, unsigned), real(0, part));
    }
    return op("complex.create", Attributes.EMPTY, parts, to);
  }

  private static Type partOf(Type complex) {
    return ShapedType.membersOf(complex).get(0);
  }

  private InputException noCast(Value value, Type to) {
    return error.apply("an element of type %s cannot be cast to %s".formatted(value.type(), to));
  }

  private Value op(String name, Value operand, Type result) {
    return op(name, Attributes.EMPTY, List.of(operand), result);
  }

  /** Builds any op with one result. */
  Value op(String name, Attributes attributes, List<Value> operands, Type result) {
    return body.op(name, operands).with(attributes).value(result);
  }
}
