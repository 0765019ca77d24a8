package dev.settle.properties.trials;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the numbers inside a fact, and moves one of them up or down by one. Repeating a nudge makes
 * the chain that a counting loop would, for each bound in turn, with no help from the user.
 */
final class Nudges {
  private static final int DEEPEST = 4;

  private Nudges() {}

  /** Returns the nudges that apply to facts shaped like this one. They leave others as they are. */
  static List<UnaryOperator<Object>> of(Object fact) {
    return of(fact, DEEPEST);
  }

  private static List<UnaryOperator<Object>> of(@Nullable Object part, int depth) {
    List<UnaryOperator<Object>> nudges = new ArrayList<>();
    if (part instanceof Number || part instanceof OptionalLong) {
      nudges.add(number -> moved(number, 1));
      nudges.add(number -> moved(number, -1));
    } else if (part instanceof Optional<?> optional) {
      for (UnaryOperator<Object> inner : of(optional.orElse(null), depth - 1)) {
        nudges.add(outer -> ((Optional<?>) outer).map(inner));
      }
    } else if (part != null && depth > 0) {
      Class<?> type = part.getClass();
      // What lies deep in a class that is no record, such as a hash table, is its own business.
      int further = type.isRecord() ? depth - 1 : 0;
      List<Object> fields = fieldsOf(part);
      for (int i = 0; i < fields.size(); i++) {
        int field = i;
        for (UnaryOperator<Object> inner : of(fields.get(i), further)) {
          nudges.add(outer -> type.isInstance(outer) ? changed(outer, field, inner) : outer);
        }
      }
    }
    return nudges;
  }

  private static Object moved(Object number, int step) {
    if (number instanceof Long whole) {
      return whole + step;
    } else if (number instanceof Integer whole) {
      return whole + step;
    } else if (number instanceof BigInteger whole) {
      return whole.add(BigInteger.valueOf(step));
    } else if (number instanceof Double real) {
      return real + step;
    } else if (number instanceof OptionalLong bound && bound.isPresent()) {
      return OptionalLong.of(bound.getAsLong() + step);
    }
    return number;
  }

  /** Returns the values of an object's fields, or none if its constructor does not restore it. */
  private static List<Object> fieldsOf(Object object) {
    List<Object> values = new ArrayList<>();
    try {
      for (Field field : fields(object.getClass())) {
        if (!field.trySetAccessible()) {
          return List.of();
        }
        values.add(field.get(object));
      }
    } catch (IllegalAccessException hidden) {
      return List.of();
    }
    return construct(object.getClass(), values).equals(Optional.of(object)) ? values : List.of();
  }

  private static Object changed(Object object, int field, UnaryOperator<Object> nudge) {
    List<Object> values = fieldsOf(object);
    if (values.isEmpty() || values.get(field) == null) {
      return object;
    }
    values.set(field, nudge.apply(values.get(field)));
    return construct(object.getClass(), values).orElse(object);
  }

  /** Returns nothing if no constructor takes the fields in order, or if it refuses the values. */
  private static Optional<Object> construct(Class<?> type, List<Object> values) {
    Class<?>[] parameters = fields(type).stream().map(Field::getType).toArray(Class<?>[]::new);
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(parameters);
      return constructor.trySetAccessible()
          ? Optional.of(constructor.newInstance(values.toArray()))
          : Optional.empty();
    } catch (ReflectiveOperationException refused) {
      return Optional.empty();
    }
  }

  private static List<Field> fields(Class<?> type) {
    return Stream.of(type.getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()))
        .toList();
  }
}
