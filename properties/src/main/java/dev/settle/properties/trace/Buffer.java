package dev.settle.properties.trace;

import dev.settle.graph.Value;

/**
 * A piece of memory in one run: what one execution of an allocation made, or a variable.
 *
 * @param origin the value that first pointed to it
 * @param serial tells it from the other buffers of its run, such as those of the same origin
 */
public record Buffer(Value origin, int serial) {
  @Override
  public String toString() {
    return "buffer " + serial + " of " + origin;
  }
}
