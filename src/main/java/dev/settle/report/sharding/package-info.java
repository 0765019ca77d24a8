/**
 * Draws a sharded program, with its shardings, their reasons and its collectives. This package is
 * internal.
 */
@NullMarked
package dev.settle.report.sharding;

import org.jspecify.annotations.NullMarked;
