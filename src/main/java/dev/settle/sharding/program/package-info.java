/**
 * A program as sharding propagation sees it: numbered values and ops, with a copy for each call.
 */
@NullMarked
package dev.settle.sharding.program;

import org.jspecify.annotations.NullMarked;
