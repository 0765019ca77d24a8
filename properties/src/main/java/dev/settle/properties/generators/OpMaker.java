package dev.settle.properties.generators;

/** Adds an op of one kind to a random graph. Plug yours in with {@link Programs#with}. */
@FunctionalInterface
public interface OpMaker {
  /**
   * Adds the op. Its results become operands for later ones. Every choice must come from {@code
   * scope}, so that the graph can be built again and shrunk.
   */
  void addTo(Scope scope);
}
