package dev.settle.graph.dialect.memref;

import dev.settle.graph.Attribute;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.Slot;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.List;
import java.util.Optional;

/**
 * The type and the initial value of a global: {@code memref<2xi32> = dense<[1, 2]>}. The value is
 * written without its type, which is the tensor of the same shape.
 */
final class GlobalInitializer implements Directive {
  private static final String UNINITIALIZED = "uninitialized";

  @Override
  public void parse(OpParser parser, List<Slot> slots) {
    Type type = parser.type();
    Type tensor =
        tensorLike(type)
            .orElseThrow(
                () -> parser.error("expected a memref of static shape, but found '" + type + "'"));
    slots.get(0).set(new Attribute.OfType(type));
    if (parser.tokens().accept('=')) {
      boolean isBlank = parser.tokens().accept(UNINITIALIZED);
      slots.get(1).set(isBlank ? Attribute.Unit.PRESENT : parser.elements(tensor));
    }
  }

  @Override
  public boolean print(OpPrinter out, List<Slot> slots) {
    if (!(slots.get(0).attribute().orElse(null) instanceof Attribute.OfType memref)) {
      return false;
    }
    Optional<String> suffix = tensorLike(memref.type()).map(tensor -> " : " + tensor);
    Optional<Attribute> value = slots.get(1).attribute();
    out.type(memref.type());
    if (suffix.isEmpty() || value.isEmpty()) {
      return suffix.isPresent();
    }
    if (value.get() instanceof Attribute.Unit) {
      out.add(" = " + UNINITIALIZED);
      return true;
    }
    String text = value.get().toString();
    if (!text.endsWith(suffix.get())) {
      return false;
    }
    out.add(" = ").add(text.substring(0, text.length() - suffix.get().length()));
    return true;
  }

  private static Optional<Type> tensorLike(Type memref) {
    return ShapedType.of(memref, ShapedType.Kind.MEMREF)
        .filter(ShapedType::isStatic)
        .map(type -> new Type.Tensor(type.sizes(), type.element()));
  }
}
