package dev.settle.graph.dialect.ods;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.shape.Relations;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.graph.thread.Divergence;
import dev.settle.graph.verify.FunctionChecks;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Violation;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * A dialect that answers from MLIR's op definitions (ODS). A subclass adds what MLIR writes in C++:
 * it overrides a method for the ops that need it, and calls the inherited one for the rest.
 */
public class OdsDialect implements Dialect {
  private final String namespace;
  private final Table table;

  /** Makes a dialect from the table that ships for {@code namespace}. */
  protected OdsDialect(String namespace) {
    this(namespace, "");
  }

  /**
   * Makes a dialect from the table that ships for {@code namespace}, and more entries in the same
   * notation. An entry for an op that the table has adds rows to it, or replaces its format.
   */
  protected OdsDialect(String namespace, String amendments) {
    this(namespace, new Table(Table.shipped(namespace).concat(amendments)));
  }

  OdsDialect(String namespace, Table table) {
    this.namespace = namespace;
    this.table = table;
  }

  /** Returns the definition of an op that this dialect defines. */
  public final OpDefinition definition(String opName) {
    return table.op(opName);
  }

  /**
   * Returns the definition of {@code op}.
   *
   * @throws java.util.NoSuchElementException if its dialect is of another class
   */
  public static OpDefinition definitionOf(Op op) {
    return op.graph().kind(op.name()).dialect(OdsDialect.class).orElseThrow().definition(op.name());
  }

  /** Returns the names of the dialect's ops. */
  public final Set<String> opNames() {
    return table.opNames();
  }

  /** Returns an enum that the dialect's table has, by its C++ name with no namespace. */
  public final Enumeration enumeration(String name) {
    return table.enumeration(name);
  }

  /** Returns the {@code custom<name>} of this dialect's formats. MLIR shares one with all. */
  protected Optional<Directive> directive(String name) {
    return name.equals(IndexListDirective.NAME)
        ? Optional.of(new IndexListDirective())
        : Optional.empty();
  }

  Optional<Directive> directive(Element.Custom use) {
    return directive(use.name());
  }

  /** Returns the name that starts the op's custom form. A function may imply the namespace. */
  protected String printedName(Op op) {
    Op parent = op.parent().orElse(op);
    boolean isImplied =
        parent.has(Trait.FUNCTION)
            && parent.name().startsWith(namespace)
            && defines(parent.name())
            && isDefaultInside(parent.name())
            && op.name().lastIndexOf('.') == namespace.length();
    return isImplied ? op.name().substring(namespace.length() + 1) : op.name();
  }

  /**
   * Adds the types that only C++ works out. It is called if a format and the traits leave some
   * operand or result with no type, and then the traits are applied again.
   */
  protected void inferTypes(Parts parts) {}

  @Override
  public final String namespace() {
    return namespace;
  }

  @Override
  public boolean defines(String opName) {
    return table.defines(opName);
  }

  @Override
  public Set<Trait> traits(String opName) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    traits.addAll(Row.constants(Trait.class, definition(opName).fact("is").orElse("")));
    return traits;
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    OpDefinition definition = definition(opName);
    OpRule rule = GroupSizes.rule(definition);
    if (traits(opName).contains(Trait.FUNCTION) && definition.fact("signature").isPresent()) {
      rule = rule.and(FunctionChecks::function);
    }
    if (definition.has("RegionKindInterface")) {
      rule = rule.unorderedFor(user -> true);
    }
    return Optional.of(rule);
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return definition(opName).fact("callee").map(Flows::call);
  }

  @Override
  public Optional<List<MemoryAccess>> accesses(Op op) {
    try {
      return definition(op.name()).accesses(op);
    } catch (Violation malformed) {
      return Optional.empty();
    }
  }

  @Override
  public Optional<Effects> effects(Op op) {
    return accesses(op).map(MemoryAccess::summary);
  }

  @Override
  public Optional<Fold> fold(String opName) {
    boolean isConstant = traits(opName).contains(Trait.CONSTANT);
    return isConstant ? Optional.of(Folds.LITERAL) : Optional.empty();
  }

  @Override
  public boolean parse(OpParser parser) {
    Format format = definition(parser.name()).parsedFormat().orElse(null);
    if (format == null) {
      return false;
    }
    if (format.isBinary) {
      BinaryForm.read(this, format, parser);
    } else {
      new FormatReader(this, format, parser).read(format.elements);
    }
    return true;
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    Format format = definition(op.name()).parsedFormat().orElse(null);
    if (format == null) {
      return false;
    }
    if (format.isBinary && BinaryForm.print(this, out, op)) {
      return true;
    }
    // A directive is code, which may look at anything.
    BooleanSupplier byFormat = () -> FormatPrinter.print(this, format, out, op);
    return format.directives.isEmpty() ? out.repeatable(op, byFormat) : byFormat.getAsBoolean();
  }

  @Override
  public Set<String> properties(String opName) {
    return definition(opName).properties();
  }

  /** Only a builtin attribute in place of a dialect's own is told. */
  @Override
  public boolean isMisfit(String opName, String property, Attribute value) {
    return (value instanceof Text
            || value instanceof Attribute.Array
            || value instanceof Attribute.Int)
        && definition(opName)
            .attribute(property)
            .filter(it -> it.syntax() == AttributeDefinition.Syntax.BODY)
            .filter(it -> it.presence() == AttributeDefinition.Presence.OPTIONAL)
            .isPresent();
  }

  @Override
  public boolean isDefaultInside(String opName) {
    return definition(opName).fact("default-dialect").orElse("").equals(namespace);
  }

  @Override
  public boolean ignoresBlanks() {
    return true;
  }

  /** Most definitions change from one release of MLIR to the next, but those of the core do not. */
  @Override
  public boolean toleratesMisfits() {
    return !List.of("builtin", "func", "arith", "cf", "scf").contains(namespace);
  }

  /** The tensors of an op have one shape if its traits say so. */
  @Override
  public Optional<ShapeRule> shapeRule(String opName) {
    OpDefinition definition = definition(opName);
    boolean hasOneShape =
        definition.has("SameOperandsAndResultShape")
            || definition.has("SameOperandsAndResultType")
            || definition.has("CompatibleOperandsAndResultType")
            || (definition.has("Elementwise") && !definition.has("BroadcastingElementwise"));
    return hasOneShape ? Optional.of(ShapeRule.of(Relations::elementwise)) : Optional.empty();
  }

  @Override
  public Divergence divergence(Value value) {
    return Divergence.byEffects(value);
  }
}
