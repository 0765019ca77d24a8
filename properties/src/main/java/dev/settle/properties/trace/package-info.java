/** What the interpreter records of a run, for the laws that judge more than single values. */
@NullMarked
package dev.settle.properties.trace;

import org.jspecify.annotations.NullMarked;
