/**
 * The rules that tie nodes into colocation groups, in the order in which TensorFlow applies them.
 */
@NullMarked
package dev.settle.placer.colocation;

import org.jspecify.annotations.NullMarked;
