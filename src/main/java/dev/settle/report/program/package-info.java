/**
 * Draws a program as it is written, with the facts and reasons of its analyses. This package is
 * internal.
 */
@NullMarked
package dev.settle.report.program;

import org.jspecify.annotations.NullMarked;
