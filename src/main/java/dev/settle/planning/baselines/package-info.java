/** The simple and the classic placement methods that a new one is compared with. */
@NullMarked
package dev.settle.planning.baselines;

import org.jspecify.annotations.NullMarked;
