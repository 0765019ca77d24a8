/** Lower bounds on latency: from one long path, and from the segments between cut vertices. */
@NullMarked
package dev.settle.planning.bounds.latency;

import org.jspecify.annotations.NullMarked;
