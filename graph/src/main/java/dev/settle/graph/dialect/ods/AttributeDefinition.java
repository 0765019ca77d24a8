package dev.settle.graph.dialect.ods;

import java.util.Optional;

/**
 * An attribute or a property of an op. The IR holds both as attributes.
 *
 * @param type the text of the type that a format leaves out, or empty
 * @param prefix what a format leaves out of a dialect's attribute, such as {@code #arith.fastmath}
 * @param byDefault the MLIR text of the value that it has if the op leaves it out, if that is known
 * @param isProperty whether it is no attribute in MLIR, so that {@code attr-dict} cannot hold it
 */
public record AttributeDefinition(
    String name,
    Syntax syntax,
    Presence presence,
    String type,
    String prefix,
    Optional<Enumeration> cases,
    String byDefault,
    boolean isProperty) {
  /** How a format writes the attribute. */
  public enum Syntax {
    /** In full. */
    ANY,
    /** By its presence. */
    UNIT,
    /** As a number or a truth value, with no type. */
    NUMBER,
    STRING,
    /** As {@code @name}, though it is held as a string. */
    NAME,
    SYMBOL,
    TYPE,
    /** As {@code [...]}. */
    LIST,
    /** As {@code {...}}. */
    DICTIONARY,
    /** As {@code [1, 2]}, for {@code array<i64: 1, 2>}. */
    ARRAY,
    /** As a keyword, though it is held as an integer. */
    ENUM,
    /** As {@code prefix<keyword>}, though it is held as an integer. */
    NAMED_ENUM,
    /** As a keyword, for {@code #dialect<mnemonic keyword>}. */
    KEYWORD,
    /** As what follows the prefix of a dialect's attribute. */
    BODY,
    /** By C++ that is not known. */
    UNKNOWN
  }

  /** Whether an op must have the attribute. */
  public enum Presence {
    REQUIRED,
    OPTIONAL,
    /** MLIR gives it a default value when it reads an op that leaves it out. */
    DEFAULTED
  }

  static AttributeDefinition of(Row row, Table table) {
    String cases = row.get("enum");
    String presence = row.get("presence");
    return new AttributeDefinition(
        row.subject(),
        Row.constant(Syntax.class, row.get("syntax")),
        presence.isEmpty() ? Presence.REQUIRED : Row.constant(Presence.class, presence),
        row.get("type"),
        row.get("prefix"),
        cases.isEmpty() ? Optional.empty() : Optional.of(table.enumeration(cases)),
        row.get("default"),
        row.keyword().equals("property"));
  }
}
