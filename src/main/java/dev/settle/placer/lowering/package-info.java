/**
 * Imports a body as a work graph, and runs the passes that add and replace nodes before placement.
 */
@NullMarked
package dev.settle.placer.lowering;

import org.jspecify.annotations.NullMarked;
