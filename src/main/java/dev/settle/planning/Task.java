package dev.settle.planning;

/**
 * One node of a problem's graph.
 *
 * @param size the bytes that it holds on its device for the whole run
 * @param backward whether it belongs to the backward pass of training
 */
public record Task(String name, double size, boolean backward) {}
