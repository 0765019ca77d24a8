/** Colocation groups, the constraints on them, and the choice of a device for each. */
@NullMarked
package dev.settle.placer.groups;

import org.jspecify.annotations.NullMarked;
