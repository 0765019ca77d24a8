package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Type;
import dev.settle.graph.TypeText;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * The parts of an {@code !llvm.func} type.
 *
 * @param signature the fixed arguments, and the result unless it is {@code void}
 */
record FunctionType(Type.Signature signature, boolean isVariadic) {
  private static final String REST = "...";

  static Optional<FunctionType> of(Type type) {
    List<String> words =
        LlvmTypes.body(type, "func").map(body -> TypeText.split(body, ' ')).orElse(List.of());
    if (words.size() != 2 || !LlvmTypes.isType(words.get(0))) {
      return Optional.empty();
    }
    return LlvmTypes.list(words.get(1))
        .filter(inputs -> inputs.stream().allMatch(it -> it.equals(REST) || LlvmTypes.isType(it)))
        .map(inputs -> of(LlvmTypes.member(words.get(0)), inputs));
  }

  private static FunctionType of(Type result, List<String> inputs) {
    List<Type> fixed =
        inputs.stream().filter(input -> !input.equals(REST)).map(LlvmTypes::member).toList();
    List<Type> results = result.equals(LlvmTypes.VOID) ? List.of() : List.of(result);
    return new FunctionType(Type.function(fixed, results), inputs.contains(REST));
  }

  /** Returns the type of {@code function}, if it is one of LLVM's. */
  static Optional<FunctionType> of(Func function) {
    return function
        .op()
        .attributes()
        .get(Func.TYPE, Attribute.OfType.class)
        .flatMap(attribute -> of(attribute.type()));
  }

  /** Returns the type that has these parts. There must be at most one result. */
  Type type() {
    Type result = signature.results().isEmpty() ? LlvmTypes.VOID : signature.results().getOnly();
    StringJoiner inputs = new StringJoiner(", ", " (", ")");
    signature.inputs().each(input -> inputs.add(LlvmTypes.asMember(input)));
    if (isVariadic) {
      inputs.add(REST);
    }
    return new Type.Named(LlvmTypes.PREFIX + "func<" + LlvmTypes.asMember(result) + inputs + ">");
  }

  /**
   * Returns whether a call may pass {@code arguments} to such a function and get {@code results}.
   */
  boolean accepts(List<Type> arguments, List<Type> results) {
    int fixed = signature.inputs().size();
    return (isVariadic ? arguments.size() >= fixed : arguments.size() == fixed)
        && arguments.subList(0, fixed).equals(signature.inputs().castToList())
        && results.equals(signature.results().castToList());
  }
}
