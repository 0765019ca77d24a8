package dev.settle.jit;

import dev.settle.lattice.device.DeviceName;

/**
 * Ops that XLA compiles together.
 *
 * @param name the name of its first member in byte order, after the calls that lead to it
 * @param device the device that runs it, which may not be that of every member
 * @param size the number of members. A call is one, whatever its function holds.
 */
public record XlaCluster(String name, DeviceName device, int size) {}
