package dev.settle.jit.ordering;

import dev.settle.graph.Op;

/**
 * A write to a resource, and a read that a path puts after it. They cannot share a cluster, which
 * does all its reads first and all its writes last.
 */
public record UnsafePair(Op write, Op read) {}
