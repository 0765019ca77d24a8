package dev.settle.planning.profile;

import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/**
 * An output of an op, as a profile saw it.
 *
 * @param shape empty for a scalar, and where only the size was recorded
 */
public record RecordedOutput(int port, double bytes, ImmutableLongList shape) {}
