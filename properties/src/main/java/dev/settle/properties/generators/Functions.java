package dev.settle.properties.generators;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.dialect.core.FuncDialect;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes functions, and ops that call them. */
final class Functions {
  private static final int MOST_IN_MAIN = 10;

  private Functions() {}

  static void main(Scope scope) {
    Type.Signature type = signature(scope);
    Scope body = scope.atEnd(entryOf(declare(scope, type)), List.of());
    finish(body.fill(2, MOST_IN_MAIN, scope.draft.vocabulary::addAny), type);
  }

  static void call(Scope scope) {
    Func callee = any(scope);
    Type.Signature type = callee.type();
    scope
        .op("func.call", scope.values(type.inputs().castToList()))
        .with("callee", new Attribute.Symbol(callee.name()))
        .build(type.results().castToList());
  }

  static void uncalled(Scope scope) {
    define(scope, signature(scope));
  }

  static Attribute.Symbol ofType(Scope scope, Type.Signature type) {
    Func function = existing(scope, type::equals).orElseGet(() -> define(scope, type));
    return new Attribute.Symbol(function.name());
  }

  static Func any(Scope scope) {
    return existing(scope, type -> true).orElseGet(() -> define(scope, signature(scope)));
  }

  /** Leaves out the main function: a call to it mostly never returns, which makes the rest dead. */
  private static Optional<Func> existing(Scope scope, Predicate<Type.Signature> suits) {
    if (scope.oneIn(4)) {
      return Optional.empty();
    }
    Stream<Func> helpers = scope.draft.graph.functions().stream().skip(1);
    return scope
        .pick(helpers.filter(one -> suits.test(one.type())).map(Func::op).toList())
        .map(Func::new);
  }

  private static Type.Signature signature(Scope scope) {
    return Type.function(scope.types(3), scope.types(2));
  }

  private static Func define(Scope scope, Type.Signature type) {
    Func function = declare(scope, type);
    boolean isPublic = scope.oneIn(8);
    if (!isPublic) {
      function.op().setAttribute(Func.VISIBILITY, Attribute.of("private"));
    }
    if (isPublic || !scope.oneIn(10)) {
      finish(scope.atEnd(entryOf(function), List.of()).fill(), type);
    }
    return function;
  }

  private static Func declare(Scope scope, Type.Signature type) {
    OpGraph graph = scope.draft.graph;
    int count = graph.functions().size();
    Op op =
        Builder.atEnd(graph.body())
            .op(FuncDialect.FUNC)
            .with(Func.SYMBOL_NAME, Attribute.of(count == 0 ? "main" : "f" + count))
            .with(Func.TYPE, new Attribute.OfType(type))
            .build();
    op.addRegion();
    Func function = new Func(op);
    if (scope.oneIn(3)) {
      placeArgumentOrResult(scope, function);
    }
    return function;
  }

  static void placeArgumentOrResult(Scope scope, Func function) {
    int arguments = function.type().inputs().size();
    int position = scope.choose(Math.max(1, arguments + function.type().results().size()));
    Attribute device = Attribute.of(scope.device());
    if (position < arguments) {
      function.setArgumentAttribute(position, TfDialect.DEVICE, device);
    } else if (function.type().results().notEmpty()) {
      function.setResultAttribute(position - arguments, TfDialect.DEVICE, device);
    }
  }

  private static Builder entryOf(Func function) {
    Block entry = function.op().region(0).addBlock();
    function.type().inputs().forEach(entry::addArgument);
    return Builder.atEnd(entry);
  }

  private static void finish(Scope body, Type.Signature type) {
    List<Type> results = type.results().castToList();
    if (body.oneIn(4)) {
      Branches.add(body, FuncDialect.RETURN, results);
    } else {
      Branches.exit(body, FuncDialect.RETURN, results);
    }
  }
}
