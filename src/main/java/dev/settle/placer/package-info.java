/**
 * Predicts where TensorFlow puts each node of a model on a cluster, and explains it.
 *
 * <p>Give {@link dev.settle.placer.Placer} a model and a {@link dev.settle.placer.Cluster}, and ask
 * the {@link dev.settle.placer.Placement} that it returns. This package, {@code check} and {@code
 * fix} are the API. The other packages below it are internal.
 *
 * <p>To read the code, start at {@code CallPlacer.place}, which takes TensorFlow's steps for one
 * body, and is repeated for each function that is called:
 *
 * <ol>
 *   <li>{@code lowering} imports the body as a {@code workgraph}, and adds and replaces vertices as
 *       the passes of a Session do.
 *   <li>{@code colocation} ties the vertices that must share a device. It asks {@code kernels}
 *       which devices can run an op, and {@code types} which tensors must stay on the host.
 *   <li>{@code groups} holds the resulting groups with their constraints, and gives each a device.
 * </ol>
 *
 * <p>The steps pass what they find to {@code diagnostics}, which writes the findings and says why a
 * node is on its device. {@code cluster} reads the notations of a cluster.
 */
@NullMarked
package dev.settle.placer;

import org.jspecify.annotations.NullMarked;
