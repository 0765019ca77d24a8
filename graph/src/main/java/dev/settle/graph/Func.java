package dev.settle.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A view of an op that has {@link Trait#FUNCTION}.
 *
 * @param op the op itself
 */
public record Func(Op op) {
  /** The attribute that holds the name of a function or module. */
  public static final String SYMBOL_NAME = "sym_name";

  /** The attribute that says {@code private} of a function that only its module can call. */
  public static final String VISIBILITY = "sym_visibility";

  /** The attribute that holds a function's type. */
  public static final String TYPE = "function_type";

  /** The attribute that holds a dictionary for each argument. */
  public static final String ARGUMENT_ATTRIBUTES = "arg_attrs";

  /** The attribute that holds a dictionary for each result. */
  public static final String RESULT_ATTRIBUTES = "res_attrs";

  /** Refuses any other kind of op. */
  public Func {
    if (!op.has(Trait.FUNCTION)) {
      throw new IllegalArgumentException(op + " is not a function");
    }
  }

  /** Returns {@code op} as a function, if it is one. */
  public static Optional<Func> of(Op op) {
    return op.has(Trait.FUNCTION) ? Optional.of(new Func(op)) : Optional.empty();
  }

  /** Returns the innermost function that is or holds {@code op}. */
  public static Optional<Func> enclosing(Op op) {
    Optional<Op> holder = Optional.of(op);
    while (holder.isPresent() && !holder.get().has(Trait.FUNCTION)) {
      holder = holder.get().parent();
    }
    return holder.map(Func::new);
  }

  /** Returns the function that {@code symbol} names, looking in the module nearest to the user. */
  public static Optional<Func> resolve(Op user, Attribute.Symbol symbol) {
    return resolveSymbol(user, symbol).flatMap(Func::of);
  }

  /** Is {@link #resolve} for any op that has a name, such as a function of an unknown dialect. */
  public static Optional<Op> resolveSymbol(Op user, Attribute.Symbol symbol) {
    Optional<Op> found = user.parent();
    while (found.isPresent() && !isTableFor(found.get(), symbol)) {
      found = found.get().parent();
    }
    Op table = found.orElse(user.graph().module());
    for (int i = 0; table != null && i < symbol.path().size(); i++) {
      String name = symbol.path().get(i);
      table = hasBlock(table) ? table.region(0).entry().symbol(name).orElse(null) : null;
    }
    return Optional.ofNullable(table);
  }

  /** The module of an unknown dialect is told by defining the name. */
  private static boolean isTableFor(Op op, Attribute.Symbol symbol) {
    if (op.has(Trait.SYMBOL_TABLE)) {
      return true;
    }
    return !op.has(Trait.FUNCTION)
        && op.attributes().has(SYMBOL_NAME)
        && hasBlock(op)
        && op.region(0).entry().symbol(symbol.path().getFirst()).isPresent();
  }

  private static boolean hasBlock(Op op) {
    return !op.regions().isEmpty() && !op.region(0).isEmpty();
  }

  /** Returns the function's name, without an {@code @}. */
  public String name() {
    return op.attributes().text(SYMBOL_NAME).orElse("");
  }

  /** Returns whether callers outside the graph can call it. */
  public boolean isPublic() {
    return op.attributes().text(VISIBILITY).orElse("public").equals("public")
        && dialect().isExported(this);
  }

  /** Returns whether this is a definition and not only a declaration. */
  public boolean hasBody() {
    return hasBlock(op);
  }

  /** Returns the first block of a function that has a body. */
  public Block entry() {
    return op.region(0).entry();
  }

  /** Returns the arguments. A declaration has none. */
  public List<Value> arguments() {
    return hasBody() ? entry().arguments() : List.of();
  }

  /** Returns the ops that return from this function. */
  public List<Op> returns() {
    List<Op> exits = hasBody() ? op.region(0).exits() : new ArrayList<>();
    exits.removeIf(exit -> !exit.isReturn());
    return exits;
  }

  /** Returns the declared types of the arguments and results. */
  public Type.Signature type() {
    Optional<Type> type =
        op.attributes().get(TYPE, Attribute.OfType.class).map(Attribute.OfType::type);
    if (type.orElse(null) instanceof Type.Signature signature) {
      return signature;
    }
    return type.flatMap(dialect()::signature).orElseGet(() -> Type.function(List.of(), List.of()));
  }

  private DialectOps dialect() {
    return op.kind().dialect(DialectOps.class).orElseThrow();
  }

  /** Returns the attributes of one argument. */
  public Attributes argumentAttributes(int index) {
    return dictionary(ARGUMENT_ATTRIBUTES, index);
  }

  /** Returns the attributes of one result. */
  public Attributes resultAttributes(int index) {
    return dictionary(RESULT_ATTRIBUTES, index);
  }

  /** Adds or replaces an attribute of one argument. */
  public void setArgumentAttribute(int index, String name, Attribute value) {
    setArgumentAttributes(name, Map.of(index, value));
  }

  /** Adds or replaces an attribute of many arguments, by position, at the cost of one. */
  public void setArgumentAttributes(String name, Map<Integer, ? extends Attribute> values) {
    setEntries(ARGUMENT_ATTRIBUTES, type().inputs().size(), name, values);
  }

  /** Adds or replaces an attribute of one result. */
  public void setResultAttribute(int index, String name, Attribute value) {
    setResultAttributes(name, Map.of(index, value));
  }

  /** Adds or replaces an attribute of many results, by position, at the cost of one. */
  public void setResultAttributes(String name, Map<Integer, ? extends Attribute> values) {
    setEntries(RESULT_ATTRIBUTES, type().results().size(), name, values);
  }

  private Attributes dictionary(String list, int index) {
    List<Attribute> all = op.attributes().elements(list);
    return index < all.size() && all.get(index) instanceof Attributes one ? one : Attributes.EMPTY;
  }

  private void setEntries(
      String list, int count, String name, Map<Integer, ? extends Attribute> values) {
    if (values.isEmpty()) {
      return;
    }
    List<Attributes> all = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      all.add(dictionary(list, i));
    }
    values.forEach((index, value) -> all.set(index, all.get(index).with(name, value)));
    op.setAttribute(list, Attribute.array(all));
  }

  @Override
  public String toString() {
    return "@" + name();
  }
}
