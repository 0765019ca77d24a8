/** Problems made from TensorFlow models, and plans written back to them. */
@NullMarked
package dev.settle.planning.models;

import org.jspecify.annotations.NullMarked;
