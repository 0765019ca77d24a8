/** The passes that add, remove or avoid copies between devices. Internal: a pipeline names them. */
@NullMarked
package dev.settle.passes.builtin.transfers;

import org.jspecify.annotations.NullMarked;
