package dev.settle.graph.dialect.ods;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Dialects;
import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.dump.Dump;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.mlir.syntax.FunctionSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.thread.Divergence;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A user's dialect, of which all is known from the output of {@code llvm-tblgen --dump-json}. */
public final class DumpedDialect extends OdsDialect {
  /** The shipped dialects whose directives a user's format may share. */
  private static final List<String> LENDERS =
      Row.words("cf scf affine memref tensor vector linalg gpu llvm stablehlo chlo sdy");

  private final Table table;
  private final Map<Element.Custom, Optional<Directive>> borrowed = new ConcurrentHashMap<>();

  private DumpedDialect(String namespace, Table table) {
    super(namespace, table);
    this.table = table;
  }

  /**
   * Returns {@code dialects} with those that a dump defines. The ops of several dumps of one
   * dialect add up. A dialect that is written in Java knows more than a dump can say, and stays.
   *
   * @throws InputException if the file cannot be read, is no such dump, or defines no op
   */
  public static Dialects add(Dialects dialects, Path dump) {
    Dialects all = dialects;
    for (Map.Entry<String, String> entry : Dump.tables(dump).entrySet()) {
      String namespace = entry.getKey();
      Table table = new Table(entry.getValue());
      if (all.find(namespace).isEmpty()) {
        all = all.with(new DumpedDialect(namespace, table));
      } else if (all.find(namespace).get() instanceof DumpedDialect earlier) {
        all = all.with(new DumpedDialect(namespace, earlier.table.with(table)));
      }
    }
    return all;
  }

  @Override
  public boolean parse(OpParser parser) {
    OpDefinition definition = definition(parser.name());
    if (hasFunctionSyntax(definition)) {
      FunctionSyntax.parse(parser);
      return true;
    }
    Optional<String> problem = problem(definition);
    if (problem.isPresent()) {
      throw parser.error(problem.get());
    }
    return super.parse(parser);
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    OpDefinition definition = definition(op.name());
    if (hasFunctionSyntax(definition)) {
      FunctionSyntax.print(out, new Func(op));
      return true;
    }
    return problem(definition).isEmpty() && super.print(out, op);
  }

  /** The C++ parser of a function nearly always calls the one that {@code func.func} has. */
  private boolean hasFunctionSyntax(OpDefinition definition) {
    return definition.fact("parser-in-cpp").isPresent()
        && traits(definition.name()).contains(Trait.FUNCTION);
  }

  /** Returns why the op's custom form cannot be read, if it has one that cannot. */
  private static Optional<String> problem(OpDefinition definition) {
    if (definition.fact("parser-in-cpp").isPresent()) {
      return Optional.of("its parser is written in C++, which no dump holds");
    }
    try {
      definition.parsedFormat();
      return Optional.empty();
    } catch (IllegalArgumentException invalid) {
      return Optional.of("its assemblyFormat cannot be read (" + invalid.getMessage() + ")");
    }
  }

  @Override
  Optional<Directive> directive(Element.Custom use) {
    return directive(use.name()).or(() -> borrowed.computeIfAbsent(use, DumpedDialect::borrow));
  }

  /** Directives of different dialects share names, so the arguments must be alike too. */
  private static Optional<Directive> borrow(Element.Custom use) {
    for (String namespace : LENDERS) {
      if (Dialects.installed().find(namespace).orElse(null) instanceof OdsDialect lender
          && lender.directive(use.name()).isPresent()
          && lender.opNames().stream()
              .flatMap(name -> lender.definition(name).parsedFormat().stream())
              .flatMap(format -> format.directives.stream())
              .anyMatch(use::isLike)) {
        return lender.directive(use.name()).map(Borrowed::new);
      }
    }
    return Optional.empty();
  }

  /** A shipped directive prints only ops that meet its own dialect's rules, and relies on them. */
  private record Borrowed(Directive directive) implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      directive.parse(parser, slots);
    }

    @Override
    public boolean isNext(OpParser parser) {
      return directive.isNext(parser);
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      try {
        return directive.print(out, slots);
      } catch (ClassCastException | IndexOutOfBoundsException | NoSuchElementException unfit) {
        return false;
      }
    }
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return definition(opName).fact("callee").map(PlainCall::new);
  }

  /**
   * A call that passes and gets values as {@code func.call} does. Only C++ says what happens if the
   * types differ, as when a function returns a value and its caller gets a future.
   */
  private record PlainCall(String attribute) implements OpFlow {
    @Override
    public void describe(Op op, Edges edges) {
      Flows.call(attribute).describe(op, edges);
    }

    @Override
    public boolean appliesTo(Op op) {
      Optional<Func> callee =
          op.attributes()
              .get(attribute, Attribute.Symbol.class)
              .flatMap(symbol -> Func.resolve(op, symbol));
      List<Type> results = Builder.typesOf(op.results());
      return callee.isPresent()
          && callee.get().type().equals(Type.function(Builder.typesOf(op.operands()), results))
          && callee.get().returns().stream()
              .allMatch(exit -> Builder.typesOf(exit.operands()).equals(results));
    }
  }

  /** A definition does not tell a thread's id from any other pure op. */
  @Override
  public Divergence divergence(Value value) {
    return Divergence.UNKNOWN;
  }
}
