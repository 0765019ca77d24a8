package dev.settle.planning;

/**
 * One output of a task.
 *
 * @param id its number, counting from 0
 * @param bytes what crosses a link when it is read on another device
 * @param memory what it occupies on a device between its first and last use there; zero where the
 *     sizes of the tasks already include it
 */
public record Tensor(int id, int producer, double bytes, double memory) {}
