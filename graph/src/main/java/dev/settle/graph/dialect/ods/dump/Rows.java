package dev.settle.graph.dialect.ods.dump;

/** The text of a table that is being written. */
final class Rows {
  private final StringBuilder text = new StringBuilder();

  /** Starts the entry of an op or an enum. */
  Rows entry(String keyword, String name) {
    text.append('\n').append(keyword).append('\t').append(name);
    return this;
  }

  /** Starts a row of the last entry. */
  Rows row(String keyword, String subject) {
    text.append("\n ").append(keyword).append(subject.isEmpty() ? "" : "\t").append(subject);
    return this;
  }

  /** Adds a row unless its subject is empty. */
  Rows rowIfAny(String keyword, String subject) {
    return subject.isEmpty() ? this : row(keyword, subject);
  }

  /** Adds a field to the last row, unless its value is empty. */
  Rows field(String key, String value) {
    if (!value.isEmpty()) {
      text.append('\t').append(key).append('=').append(value);
    }
    return this;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
