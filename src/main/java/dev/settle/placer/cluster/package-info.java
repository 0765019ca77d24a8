/** Reads the notations of a cluster: JSON, a list of device names, and the short form. */
@NullMarked
package dev.settle.placer.cluster;

import org.jspecify.annotations.NullMarked;
