package dev.settle.graph.dialect.ods.dump;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One TableGen record of a dump. */
record Def(JsonNode dump, String name) {
  /** A dump that is JSON, but not as {@code llvm-tblgen} writes it. */
  static final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Malformed(String problem) {
      super(problem);
    }
  }

  /** An argument of a dag, such as {@code I32:$count}. */
  record Named(String name, Def def) {}

  /** No real definition wraps another this deeply, so a longer chain is a cycle. */
  static final int DEEPEST = 64;

  Def {
    if (!dump.path(name).isObject()) {
      throw new Malformed("it refers to the record '" + name + "', which it does not hold");
    }
  }

  /** Returns all the records of a class. */
  static List<Def> all(JsonNode dump, String kind) {
    List<Def> defs = new ArrayList<>();
    dump.path("!instanceof").path(kind).forEach(name -> defs.add(new Def(dump, name.asText())));
    return defs;
  }

  private JsonNode field(String field) {
    return dump.path(name).path(field);
  }

  boolean is(String kind) {
    for (JsonNode superclass : field("!superclasses")) {
      if (superclass.asText().equals(kind)) {
        return true;
      }
    }
    return false;
  }

  /** Returns a string on one line, or an empty one if the field is not set. */
  String text(String field) {
    String text = field(field).isTextual() ? field(field).asText() : "";
    return text.replace("`\n`", "`\\n`").replaceAll("\\s+", " ").strip();
  }

  /** Returns a C++ name without its namespace. */
  String simpleName(String field) {
    return unqualified(text(field));
  }

  static String unqualified(String cppName) {
    return cppName.substring(cppName.lastIndexOf(':') + 1);
  }

  long number(String field) {
    return field(field).asLong();
  }

  boolean flag(String field) {
    return number(field) != 0;
  }

  Optional<Def> find(String field) {
    return field(field).has("def") ? Optional.of(referredBy(field(field))) : Optional.empty();
  }

  Def get(String field) {
    return find(field).orElseThrow(() -> lacks(field));
  }

  Malformed lacks(String field) {
    return new Malformed("the record '" + name + "' has no valid '" + field + "'");
  }

  List<Def> list(String field) {
    List<Def> defs = new ArrayList<>();
    field(field).forEach(element -> defs.add(referredBy(element)));
    return defs;
  }

  List<String> texts(String field) {
    List<String> texts = new ArrayList<>();
    field(field).forEach(element -> texts.add(element.asText()));
    return texts;
  }

  List<Named> dag(String field) {
    if (!field(field).path("args").isArray()) {
      throw lacks(field);
    }
    List<Named> arguments = new ArrayList<>();
    for (JsonNode argument : field(field).path("args")) {
      String label = argument.path(1).isTextual() ? argument.path(1).asText() : "";
      if (!label.matches("\\w*")) {
        throw lacks(field);
      }
      arguments.add(new Named(label, referredBy(argument.path(0))));
    }
    return arguments;
  }

  /** Returns this record, and those that it wraps by way of {@code field}, outermost first. */
  List<Def> chain(String field) {
    List<Def> chain = new ArrayList<>();
    for (Def def = this; def != null; def = def.find(field).orElse(null)) {
      if (chain.size() == DEEPEST) {
        throw lacks(field);
      }
      chain.add(def);
    }
    return chain;
  }

  private Def referredBy(JsonNode reference) {
    return new Def(dump, reference.path("def").asText());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Def that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
