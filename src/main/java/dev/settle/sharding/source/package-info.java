/** Where in the user's Python an op or value of a JAX program comes from, and what JAX calls it. */
@NullMarked
package dev.settle.sharding.source;

import org.jspecify.annotations.NullMarked;
