package dev.settle.tensorflow.export;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tensorflow.proto.FunctionDefLibrary;

/** Converts all functions but the main one. */
final class Library {
  private Library() {}

  static void addTo(
      FunctionDefLibrary.Builder library, List<Func> functions, BodyConverter converter) {
    // An input that comes from a call is spelled with the name of the callee's result.
    Map<String, LibraryFunction> byName = new LinkedHashMap<>();
    for (Func function : functions) {
      byName.put(
          function.name(),
          Unwritable.at(function.op(), () -> new LibraryFunction(function, converter)));
    }
    for (LibraryFunction function : byName.values()) {
      library.addFunction(Unwritable.at(function.function.op(), () -> function.convert(byName)));
    }
    for (Func function : functions) {
      function
          .op()
          .attributes()
          .get(LibraryFunction.GRADIENT, Attribute.Symbol.class)
          .ifPresent(
              gradient ->
                  library
                      .addGradientBuilder()
                      .setFunctionName(function.name())
                      .setGradientFunc(gradient.name()));
    }
  }
}
