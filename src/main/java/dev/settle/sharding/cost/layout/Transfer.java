package dev.settle.sharding.cost.layout;

import dev.settle.lattice.sharding.Axis;
import java.util.List;

/**
 * One collective, as the step that makes a {@link Tensor}.
 *
 * @param parts the parts of the mesh along which the devices that take part differ
 * @param bytes the size of the result on one device
 */
public record Transfer(CollectiveKind kind, List<Axis> parts, long bytes) {}
