package dev.settle.graph.mlir.syntax;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Builder;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;

/**
 * Reads the custom form of one op, and gathers its parts. A dialect must not keep it.
 *
 * <p>Operands are read before their types, so each waits for one. Types go to the waiting operands
 * in order, and none may still wait when the form ends. Bad text throws an {@link InputException}
 * with its position.
 */
public interface OpParser {
  /** The name of a value, which only this parser can make. */
  interface Reference {}

  /** A block's argument that is named before its region opens. Only this parser can make one. */
  interface Parameter {
    /** Returns the argument's type. */
    Type type();

    /** Returns this argument with another type. */
    Parameter withType(Type type);
  }

  /** Returns the op's name, with its namespace. */
  String name();

  /** Returns the text, for keywords and punctuation. */
  Tokens tokens();

  /** Returns an error at the op's name. */
  InputException error(String problem);

  /** Reads an operand whose type comes later. */
  void operand();

  /** Reads an operand whose type goes without saying. */
  void operand(Type type);

  /** Reads any number of operands, with commas between them. */
  void operands();

  /** Reads {@code (%a, %b)}. */
  void parenthesizedOperands();

  /** Reads {@code %a, %b : A, B}, if an operand is next. */
  void typedOperands();

  /** Reads a value's name, for a form that lists its operands in another order than the op. */
  Reference reference();

  /** Returns a name that was read earlier, with its result number: {@code %a#0} for {@code %a}. */
  String spelling(Reference value);

  /** Makes a name that was read earlier the next operand. Its type comes later. */
  void addOperand(Reference value);

  /** Returns how many operands the op has so far. */
  int operandCount();

  /** Returns how many operands wait for a type. */
  int untyped();

  /**
   * Returns whether the first operand that waits for a type is a control value, defined earlier.
   */
  boolean awaitsControl();

  /** Gives {@code type} to the first operand that waits for one. */
  void typeNext(Type type);

  /** Gives {@code type} to each operand that waits for one. */
  void typeRest(Type type);

  /** Gives one of {@code types} to each operand that waits, and refuses another number of them. */
  void typeOperands(List<Type> types);

  /** Sets the types of the op's results. It has none otherwise. */
  void setResults(List<Type> types);

  /** Reads {@code : (A, B) -> R}, which types the waiting operands and the results. */
  void signature();

  /** Reads a type. */
  Type type();

  /** Reads a colon and a type. */
  Type colonType();

  /** Reads one or more types, with commas between them. */
  List<Type> types();

  /** Reads {@code (A, B) -> R}. */
  Type.Signature functionType();

  /** Reads {@code -> R} or {@code -> (R, S)}, if an arrow is next. */
  List<Type> arrowTypes();

  /** Reads any attribute. */
  Attribute attribute();

  /** Reads an attribute that has a type, sets it under {@code name}, and returns the type. */
  Type constant(String name);

  /** Reads a constant such as {@code dense<1>}, whose {@code type} the text leaves out. */
  Attribute elements(Type type);

  /** Reads a string. */
  Text text();

  /** Reads {@code @name} or {@code @outer::@name}. */
  Attribute.Symbol symbol();

  /** Reads {@code @name}, and returns the name. */
  String symbolName();

  /** Reads a number that must fit the integer type {@code type}. */
  BigInteger integer(Type type);

  /** Gives the op an attribute, and refuses text that has given it another value of that name. */
  void set(String name, Attribute value);

  /** Returns the op's attributes so far. */
  Attributes attributes();

  /** Reads a dictionary, if one is next, and adds it to the op's attributes. */
  void dictionary();

  /** Reads {@code attributes {...}} likewise, if it is next. */
  void keywordDictionary();

  /** Reads and returns a dictionary that is not the op's own, if one is next. */
  Attributes optionalDictionary();

  /** Returns whether the brace that opens a region or a dictionary is next. */
  boolean isAtBrace();

  /** Reads the name of a block's argument, which is an {@code index} until it is given a type. */
  Parameter parameter();

  /** Reads {@code %name: T}. */
  Parameter typedParameter();

  /** Reads a {@code loc(...)}, if one is next, and returns {@code parameter} with it. */
  Parameter located(Parameter parameter);

  /** Passes a {@code loc(...)} that nothing keeps, if one is next. */
  void skipLocation();

  /** Reads a region that declares its own arguments, if any, and adds it to the op. */
  Region region();

  /** Reads a region whose first block takes {@code parameters}, and adds it to the op. */
  Region region(List<Parameter> parameters);

  /**
   * Adds a region that the text leaves out, and lets {@code body} fill its block, which takes
   * {@code arguments}. What it builds gets the op's location.
   */
  void impliedRegion(List<Type> arguments, Consumer<Builder> body);

  /** Adds a region with no block to the op. */
  void emptyRegion();

  /**
   * Returns the op that ends {@code region}, after adding an empty {@code terminator} if the text
   * left it out.
   */
  Op terminate(Region region, String terminator);

  /**
   * Reads one op in generic form as a region of its own, and returns the {@code terminator} that
   * yields its results. All three ops share one location.
   */
  Op wrappedOp(String terminator);

  /** Reads the label of a block that the op may branch to. */
  void successor();

  /** Returns whether a type is next. */
  boolean isAtType();

  /** Returns whether an attribute is next. */
  boolean isAtAttribute();

  /** Reads a number whose type goes without saying. */
  Attribute number(Type type);

  /** Reads the bracketed rest of an attribute that starts with {@code prefix}, as {@code #a.b}. */
  Attribute attributeAfter(String prefix);

  /** Reads the {@code <...>} of a type that starts with {@code prefix}, as {@code !a.b}. */
  Type typeAfter(String prefix);

  /** Puts the op's regions in another order, given by the position at which each was added. */
  void orderRegions(List<Integer> positions);

  /** Puts the op's successors in another order likewise. */
  void orderSuccessors(List<Integer> positions);
}
