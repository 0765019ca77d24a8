/** Which resource a handle is, which resources an op touches, and which ops must stay in order. */
@NullMarked
package dev.settle.passes.resources;

import org.jspecify.annotations.NullMarked;
