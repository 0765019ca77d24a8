/** The facts of a solution as a table of named values, and the formats that show it. */
@NullMarked
package dev.settle.facts;

import org.jspecify.annotations.NullMarked;
