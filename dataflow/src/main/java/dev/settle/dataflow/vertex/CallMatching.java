package dev.settle.dataflow.vertex;

/**
 * How a solver treats the calls of a graph.
 *
 * @param depth by how many of the last calls it keeps callers apart
 * @param tabulates whether it matches all calls of the analyses that distribute
 * @param local whether it follows no call at all
 */
public record CallMatching(int depth, boolean tabulates, boolean local) {}
