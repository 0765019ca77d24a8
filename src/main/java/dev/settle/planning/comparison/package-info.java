/** Compares methods over problems, in tables and charts that say what is missing from them. */
@NullMarked
package dev.settle.planning.comparison;

import org.jspecify.annotations.NullMarked;
