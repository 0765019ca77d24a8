/** The check of a sharded program: its findings, and the cures that were tried for them. */
@NullMarked
package dev.settle.sharding.check;

import org.jspecify.annotations.NullMarked;
