/** Runs a grid of plans, and keeps the results as a table, splits and charts. */
@NullMarked
package dev.settle.planning.sweep;

import org.jspecify.annotations.NullMarked;
