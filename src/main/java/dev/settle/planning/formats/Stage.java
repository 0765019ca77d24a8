package dev.settle.planning.formats;

import java.util.List;

/**
 * What one device runs of a program, in the terms of its author. All but the operations and the
 * arguments describe the forward pass, and each list is in the program's order.
 *
 * @param operations the arithmetic of one step, in both passes
 * @param nodes the names of its nodes
 * @param layers the trips that it runs of each loop over layers, as {@code 0-3 of 12 at gpt.py:40}
 * @param scopes JAX's name scopes, such as those of Flax modules
 * @param lines the lines of each Python file, as {@code gpt.py:12-20,31}
 * @param arguments the weights and other arguments that it holds
 */
public record Stage(
    String device,
    double operations,
    List<String> nodes,
    List<String> layers,
    List<String> scopes,
    List<String> lines,
    List<String> arguments) {
  /** Copies the lists. */
  public Stage {
    nodes = List.copyOf(nodes);
    layers = List.copyOf(layers);
    scopes = List.copyOf(scopes);
    lines = List.copyOf(lines);
    arguments = List.copyOf(arguments);
  }
}
