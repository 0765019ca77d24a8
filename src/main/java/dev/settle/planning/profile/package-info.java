/**
 * Reads TensorFlow's profiles, and matches what ran to the ops of a model, which TensorFlow has
 * inlined, renamed, fused or removed on the way. {@link ProfileMatch} is the way in.
 */
@NullMarked
package dev.settle.planning.profile;

import org.jspecify.annotations.NullMarked;
