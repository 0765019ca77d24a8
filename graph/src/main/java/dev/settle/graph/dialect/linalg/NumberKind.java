package dev.settle.graph.dialect.linalg;

import dev.settle.graph.Type;
import dev.settle.graph.Types;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The classes of element type, each of which has its own ops for arithmetic. */
enum NumberKind {
  BOOLEAN,
  INTEGER,
  INDEX,
  FLOAT,
  COMPLEX,
  OTHER;

  /** The name of each float type gives its width. */
  private static final Pattern FLOAT_NAME = Pattern.compile("[bt]?f([0-9]+)(E.*)?");

  static NumberKind of(Type type) {
    if (type instanceof Type.Int integer) {
      return integer.width() == 1 ? BOOLEAN : INTEGER;
    }
    if (type.equals(Types.INDEX)) {
      return INDEX;
    }
    if (type.toString().startsWith("complex<")) {
      return COMPLEX;
    }
    return FLOAT_NAME.matcher(type.toString()).matches() ? FLOAT : OTHER;
  }

  boolean isInteger() {
    return this == BOOLEAN || this == INTEGER;
  }

  /** Returns the number of bits of an integer or a float type. */
  static int width(Type type) {
    if (type.toString().equals("tf32")) {
      return 19;
    }
    Matcher name = FLOAT_NAME.matcher(type.toString());
    return name.matches() ? Integer.parseInt(name.group(1)) : ((Type.Int) type).width();
  }
}
