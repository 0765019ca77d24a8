/** Tensors laid out over devices, and the collectives that convert one layout into another. */
@NullMarked
package dev.settle.sharding.cost.layout;

import org.jspecify.annotations.NullMarked;
