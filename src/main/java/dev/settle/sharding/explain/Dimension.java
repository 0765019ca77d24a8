package dev.settle.sharding.explain;

/** One dimension of a numbered value. */
record Dimension(int value, int index) {}
