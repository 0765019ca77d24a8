package dev.settle.graph.mlir.syntax;

import dev.settle.graph.InputException;
import java.util.List;

/**
 * The text being read. Each method first skips blanks and comments, and throws an {@link
 * InputException} with the position if the text is not as it must be.
 */
public interface Tokens {
  /** Returns the first byte of the next token, or -1 at the end of the file. */
  int peek();

  /** Returns whether a keyword, or a symbol of several characters, is next. */
  boolean isAt(String token);

  /** Returns whether any keyword is next. */
  boolean isAtWord();

  /** Passes {@code symbol} if it is next, and returns whether it was. */
  boolean accept(char symbol);

  /** Passes a keyword, or a symbol of several characters, if it is next. */
  boolean accept(String token);

  /** Passes a symbol that must be next. */
  void expect(char symbol);

  /** Passes a keyword, or a symbol of several characters, that must be next. */
  void expect(String token);

  /** Passes the bracket that opens a list, and returns whether an element follows. */
  boolean opens(char open, char close);

  /** Passes what follows a list's element, and returns whether that was a comma. */
  boolean continues(char close);

  /** Reads a keyword. If there is none, the error says that {@code what} was expected. */
  String word(String what);

  /** Reads one of {@code keywords}, which may be quoted, and returns its index. */
  int choice(List<String> keywords);

  /** Reads a decimal or hexadecimal number from 0 to {@code most}. */
  long natural(long most);

  /** Returns an error at the next token. */
  InputException error(String problem);

  /** Returns an error that says that {@code what} should be next, and what is. */
  InputException expected(String what);
}
