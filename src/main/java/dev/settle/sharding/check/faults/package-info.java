/** Finds each kind of sharding fault, and proposes changes that might end it. */
@NullMarked
package dev.settle.sharding.check.faults;

import org.jspecify.annotations.NullMarked;
