/** The tables that every picture has, their groups, and their JSON. This package is internal. */
@NullMarked
package dev.settle.report.drawing;

import org.jspecify.annotations.NullMarked;
