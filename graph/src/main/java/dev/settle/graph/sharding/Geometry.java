package dev.settle.graph.sharding;

import java.util.List;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.LongList;

/**
 * Which elements an op reads, where its {@link ShardingRule} does not tell. It decides what devices
 * must send to each other to run the op.
 */
public sealed interface Geometry {
  /** Cuts out a fixed part: a window of one element with negative padding in each dimension. */
  record Slice(List<Slide> window) implements Geometry {}

  /** Pads its first operand: a window of one element in each dimension. */
  record Pad(List<Slide> window) implements Geometry {}

  /** Reduces each window of its first operands, one for each result. */
  record ReduceWindow(List<Slide> window) implements Geometry {}

  /** Sends each element of its second operand to one place in a window of its first. */
  record SelectAndScatter(List<Slide> window) implements Geometry {}

  /**
   * Convolves its first operand with its second.
   *
   * @param input the dimensions of the batch, of the features and then of space
   * @param kernel the dimensions of the output features, of the input features and then of space
   * @param output the dimensions of the batch, of the features and then of space
   * @param window one entry for each dimension of space
   */
  record Convolution(
      IntList input,
      IntList kernel,
      IntList output,
      List<Slide> window,
      long featureGroups,
      long batchGroups)
      implements Geometry {}

  /** Reverses the order of elements along some dimensions. */
  record Reverse(IntList dimensions) implements Geometry {}

  /** Joins its operands along a dimension. */
  record Concatenate(int dimension) implements Geometry {}

  /** Sorts its operands together along a dimension. */
  record Sort(int dimension) implements Geometry {}

  /** Reads a part of its first operand. The other operands say where it starts. */
  record DynamicSlice() implements Geometry {}

  /** Writes its second operand into its first. The other operands say where. */
  record DynamicUpdate() implements Geometry {}

  /** Reads slices of its first operand, at the places that its second lists. */
  record Gather(Indexing indexing) implements Geometry {}

  /**
   * Writes slices. Its operands are the inputs, the indices, and as many updates as inputs.
   *
   * @param reduces whether updates are combined by a sum, a product, a minimum, a maximum, or a
   *     logical "and" or "or", so that devices can each apply a part and combine their results
   */
  record Scatter(Indexing indexing, boolean reduces) implements Geometry {}

  /**
   * A Fourier transform of the last dimensions.
   *
   * @param complex whether both the operand and the result are complex
   */
  record Fourier(int dimensions, boolean complex) implements Geometry {}

  /** Works on whole matrices, which are the last two dimensions of each tensor. */
  record Matrices() implements Geometry {}

  /** Runs whole on every device, whatever its rule lets through. */
  record Unpartitioned() implements Geometry {}

  /**
   * How a tensor of indices picks slices of an operand. The slices are a gather's result or a
   * scatter's updates.
   *
   * @param indexed the dimension of the operand that each component of an index addresses
   * @param vectorDimension the dimension of the indices that holds components, or their rank
   * @param operandBatch the dimensions of the operand that run in step with {@code indicesBatch}
   * @param operandWindow the dimensions of the operand that the slices keep
   * @param slicesWindow the dimensions of the slices that stand for {@code operandWindow}. The
   *     others stand for those of the indices, in order.
   * @param sliceSizes the size of one slice along each dimension of the operand
   */
  record Indexing(
      IntList indexed,
      int vectorDimension,
      IntList operandBatch,
      IntList indicesBatch,
      IntList operandWindow,
      IntList slicesWindow,
      LongList sliceSizes) {}
}
