/**
 * The interpreter that soundness is judged against. It shares no code with the analyses that it
 * checks. Internal: use {@code dev.settle.properties.Interpreter}.
 */
@NullMarked
package dev.settle.properties.interpreter;

import org.jspecify.annotations.NullMarked;
