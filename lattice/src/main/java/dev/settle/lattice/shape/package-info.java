/** What is known of a tensor before it is computed: its shape, and a little of its contents. */
@NullMarked
package dev.settle.lattice.shape;

import org.jspecify.annotations.NullMarked;
