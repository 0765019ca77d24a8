/** Random device names, device sets, op graphs and JGraphT graphs, all of which shrink. */
@NullMarked
package dev.settle.properties.generators;

import org.jspecify.annotations.NullMarked;
