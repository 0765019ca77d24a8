package dev.settle.graph.dialect.gpu;

import dev.settle.graph.Attribute;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.Enumeration;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.dialect.ods.Slot;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Reference;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The {@code custom<...>} parts of the formats of {@code gpu}. */
final class GpuDirectives {
  static final Type TOKEN = new Type.Named("!gpu.async.token");

  private GpuDirectives() {}

  static Optional<Directive> of(String name, OdsDialect dialect) {
    Directive directive =
        switch (name) {
          case "AsyncDependencies" -> new AsyncDependencies();
          case "AllReduceOperation" -> new Reduction(dialect.enumeration("AllReduceOperation"));
          case "OffloadingHandler" -> new OffloadingHandler();
          case "LaunchDimType" -> new SizeType();
          case "LaunchFuncOperands" -> new KernelArguments();
          default -> null;
        };
    return Optional.ofNullable(directive);
  }

  /** Reads {@code [%a, %b]}, if it is next. */
  static List<Reference> parseDependencies(OpParser parser) {
    Tokens in = parser.tokens();
    List<Reference> tokens = new ArrayList<>();
    for (boolean more = in.peek() == '[' && in.opens('[', ']'); more; more = in.continues(']')) {
      tokens.add(parser.reference());
    }
    return tokens;
  }

  /** Prints {@code async [%a, %b]}, or the part of it that applies. */
  static void printAsync(OpPrinter out, boolean isAsync, List<Value> dependencies) {
    out.add(isAsync ? "async" : "");
    if (!dependencies.isEmpty()) {
      out.add(isAsync ? " [" : "[").values(dependencies).add("]");
    }
  }

  /** {@code async} if the op gives a token, and then the tokens that it waits for. */
  private static final class AsyncDependencies implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      if (parser.tokens().accept("async")) {
        slots.get(0).addType(TOKEN);
      }
      parseDependencies(parser).forEach(slots.get(1)::add);
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      printAsync(out, slots.get(0).size() > 0, slots.get(1).values());
      return slots.get(0).types().stream().allMatch(TOKEN::equals);
    }
  }

  /** The keyword of a reduction that has no body. */
  private record Reduction(Enumeration kinds) implements Directive {
    private static final String PREFIX = "#gpu<all_reduce_op ";

    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      if (parser.tokens().isAtWord()) {
        String kind = kinds.keyword(kinds.read(parser)).orElseThrow();
        slots.get(0).set(new Attribute.Opaque(PREFIX + kind + ">"));
      }
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      Optional<String> text = slots.get(0).attribute().map(Attribute::toString);
      Optional<String> kind =
          text.filter(it -> it.startsWith(PREFIX))
              .map(it -> it.substring(PREFIX.length(), it.length() - 1))
              .filter(it -> kinds.number(it).isPresent());
      kind.ifPresent(out::add);
      return kind.isPresent() || text.isEmpty();
    }
  }

  /** {@code <handler>}, of which the default picks the first object. */
  private static final class OffloadingHandler implements Directive {
    private static final Attribute DEFAULT = new Attribute.Opaque("#gpu.select_object");

    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      if (parser.tokens().accept('<')) {
        slots.get(0).set(parser.attribute());
        parser.tokens().expect('>');
      } else {
        slots.get(0).set(DEFAULT);
      }
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      Optional<Attribute> handler = slots.get(0).attribute();
      handler.filter(it -> !it.equals(DEFAULT)).ifPresent(it -> out.add("<" + it + ">"));
      return handler.isPresent();
    }
  }

  /** The type of all a launch's sizes, unless it is {@code index}. */
  private static final class SizeType implements Directive {
    private static final int FIRST_CLUSTER_TYPE = 2;

    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Type type = parser.tokens().accept(':') ? parser.type() : Types.INDEX;
      slots.get(0).addType(type);
      if (slots.get(1).size() > 0) {
        Flows.drop(slots, FIRST_CLUSTER_TYPE).forEach(size -> size.addType(type));
      }
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      Type type = slots.get(0).types().get(0);
      if (!type.equals(Types.INDEX)) {
        out.add(": ").type(type);
      }
      return slots.stream().flatMap(size -> size.types().stream()).allMatch(type::equals);
    }
  }

  /** {@code args(%a : A, %b : B)}. */
  private static final class KernelArguments implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Tokens in = parser.tokens();
      for (boolean more = in.accept("args") && in.opens('(', ')'); more; more = in.continues(')')) {
        slots.get(0).add(parser.reference());
        slots.get(1).addType(parser.colonType());
      }
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      if (slots.get(0).size() > 0) {
        out.add("args(").commas(slots.get(0).values(), it -> out.typedValues(List.of(it))).add(")");
      }
      return true;
    }
  }
}
