/**
 * The meshes and shardings in the sdy dialect's attributes: reading, checking and resizing them.
 */
@NullMarked
package dev.settle.graph.dialect.stablehlo.mesh;

import org.jspecify.annotations.NullMarked;
