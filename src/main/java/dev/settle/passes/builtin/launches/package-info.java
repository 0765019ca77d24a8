/**
 * The passes that make and dissolve {@code tf_device.launch} ops. Internal: a pipeline names them.
 */
@NullMarked
package dev.settle.passes.builtin.launches;

import org.jspecify.annotations.NullMarked;
