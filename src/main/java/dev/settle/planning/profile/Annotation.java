package dev.settle.planning.profile;

/**
 * How TensorFlow's tracers name an op: {@code name:Type}, and perhaps {@code #details#}.
 *
 * @param type empty if the text has none
 */
record Annotation(String name, String type) {
  static Annotation parse(String text) {
    String[] parts = text.split("[:#@]", -1);
    return new Annotation(parts[0], text.startsWith(":", parts[0].length()) ? parts[1] : "");
  }
}
