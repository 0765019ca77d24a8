/**
 * Predicts where TensorFlow puts each node of a model on a cluster, and explains it.
 *
 * <p>Give {@link dev.settle.placer.Placer} a model and a {@link dev.settle.placer.Cluster}, and ask
 * the {@link dev.settle.placer.Placement} that it returns.
 *
 * <p>To read the code, start at {@code PlacedGraph.place}, which takes TensorFlow's steps for one
 * body. They all work on one {@code WorkGraph}:
 *
 * <ol>
 *   <li>{@code GraphImport} makes it, with TensorFlow's order of nodes and edges.
 *   <li>{@code Lowering}, {@code InPlaceRewrites} and {@code DeepCalls} add and replace vertices,
 *       as the passes of a Session do.
 *   <li>{@code Colocation} ties vertices into {@code Groups}, each with a {@code Constraint}.
 *   <li>{@code Assignment} gives each group a device.
 * </ol>
 *
 * <p>{@code CallGraph} repeats that for each function that is called. The steps do not word what
 * they find: {@code StructureReport}, {@code ConflictReport} and {@code RequestReport} write the
 * findings, and {@code Reasons} says why a node is on its device.
 */
@NullMarked
package dev.settle.placer;

import org.jspecify.annotations.NullMarked;
