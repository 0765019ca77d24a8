/**
 * The oracles: a naive solver and an interpreter, which share no code with the solver or the
 * analyses that they check. Internal: its types are public only for the laws.
 */
@NullMarked
package dev.settle.properties.reference;

import org.jspecify.annotations.NullMarked;
