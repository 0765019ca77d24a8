package dev.settle.passes;

import java.util.Optional;
import java.util.function.Function;

/**
 * A setting of a pass. Keep it in a constant, list it in {@link Pass#options}, and read it with
 * {@link PassContext#option}.
 *
 * @param name what a pipeline calls it
 * @param byDefault its value where a pipeline gives none
 * @param description one sentence for {@code --list-passes}
 * @param expected the values that it takes, in words for an error message
 * @param parser gives the value that a text stands for, if it stands for one. An option that is
 *     named with no value has the empty text.
 * @param <T> the type of its value
 */
public record PassOption<T>(
    String name,
    T byDefault,
    String description,
    String expected,
    Function<String, Optional<T>> parser) {
  /** Returns an option that is true or false. Naming it with no value makes it true. */
  public static PassOption<Boolean> flag(String name, boolean byDefault, String description) {
    return new PassOption<>(name, byDefault, description, "true or false", PassOption::truth);
  }

  /** Returns an option that is a whole number. */
  public static PassOption<Long> integer(String name, long byDefault, String description) {
    return new PassOption<>(name, byDefault, description, "a whole number", PassOption::number);
  }

  /** Returns an option that is any text. */
  public static PassOption<String> text(String name, String byDefault, String description) {
    return new PassOption<>(name, byDefault, description, "text", Optional::of);
  }

  /** These are the spellings that LLVM's tools take. */
  private static Optional<Boolean> truth(String text) {
    return switch (text) {
      case "", "true", "True", "TRUE", "1" -> Optional.of(true);
      case "false", "False", "FALSE", "0" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  private static Optional<Long> number(String text) {
    try {
      return Optional.of(Long.parseLong(text));
    } catch (NumberFormatException notOne) {
      return Optional.empty();
    }
  }
}
