package dev.settle.sharding.cost.halo;

import dev.settle.graph.sharding.Geometry.Convolution;
import dev.settle.graph.sharding.Slide;
import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.list.primitive.IntList;

/**
 * XLA's ways to run a convolution that a matrix product does not have: with groups of features on
 * their own devices, or with space divided and halos exchanged.
 *
 * @param output holds no data, and says what shape and layout the result must have
 * @param finish what is done to each device's own result, such as an all-reduce
 */
public record SpatialConvolution(
    Convolution geometry,
    Tensor input,
    Tensor kernel,
    Tensor output,
    UnaryOperator<Tensor> finish) {
  /** Positions in the lists of dimensions of a {@link Convolution}. */
  private static final int BATCH = 0;

  private static final int FEATURES = 1;
  private static final int OUTPUT_FEATURES = 0;
  private static final int SPACE = 2;

  /** Returns the result, unless none of the ways fits the layouts. */
  public Optional<Tensor> partition() {
    return byGroups(geometry.batchGroups(), BATCH)
        .or(() -> byGroups(geometry.featureGroups(), FEATURES))
        .or(this::byKernel)
        .or(this::byOutput)
        .map(result -> result.convert(output.layout()));
  }

  /**
   * Returns the result of XLA's last resort, which divides only the batch and the output features.
   */
  public Tensor withWholeImages() {
    int batch = geometry.output().get(BATCH);
    int features = geometry.output().get(FEATURES);
    Layout wanted = output.layout();
    Layout whole = wanted.replicated(input.rank());
    return result(
        wanted,
        input.convert(whole.with(geometry.input().get(BATCH), wanted.parts(batch))),
        kernel.convert(whole.with(geometry.kernel().get(OUTPUT_FEATURES), wanted.parts(features))));
  }

  /** A depthwise convolution whose groups are spread over all the devices in sight. */
  private Optional<Tensor> byGroups(long groups, int role) {
    int ofInput = geometry.input().get(role);
    int ofKernel = geometry.kernel().get(OUTPUT_FEATURES);
    if (groups == 1 || input.size(ofInput) != groups || kernel.size(ofKernel) != groups) {
      return Optional.empty();
    }
    long devices = input.layout().devices();
    boolean inputLeads = input.layout().shards(ofInput) == devices;
    boolean kernelLeads = kernel.layout().shards(ofKernel) == devices;
    if (!inputLeads && !kernelLeads) {
      return Optional.empty();
    }
    List<Axis> parts =
        inputLeads && (!kernelLeads || input.bytes() >= kernel.bytes())
            ? input.layout().parts(ofInput)
            : kernel.layout().parts(ofKernel);
    Layout whole = input.layout().replicated(input.rank());
    return Optional.of(
        result(
            whole.with(geometry.output().get(FEATURES), parts),
            input.convert(whole.with(ofInput, parts)),
            kernel.convert(whole.with(ofKernel, parts))));
  }

  /**
   * Divides the window itself, as in the gradient of a kernel. Each device gets the input under its
   * part of the window, and the partial results are summed over all devices in sight.
   */
  private Optional<Tensor> byKernel() {
    if (input.layout().isReplicated() || kernel.layout().isReplicated()) {
      return Optional.empty();
    }
    Layout ofInput =
        input.bytes() < kernel.bytes()
            ? translate(kernel.layout(), geometry.kernel(), geometry.input())
            : input.layout();
    Layout ofKernel = translate(ofInput, geometry.input(), geometry.kernel());
    if (ofInput.shards(geometry.input().get(BATCH)) > 1
        || dividesGroups(ofInput, ofKernel)
        || geometry.window().stream().anyMatch(slide -> slide.inputDilation() != 1)) {
      return Optional.empty();
    }
    Tensor divided = input.convert(ofInput);
    Tensor window = kernel.convert(ofKernel);
    Layout whole = ofInput.replicated(input.rank());
    return Exchange.halos(divided, halosUnder(divided, window))
        .map(read -> result(whole, read, window).allReduce(ofInput.allParts()));
  }

  private SortedMap<Integer, Halo> halosUnder(Tensor divided, Tensor window) {
    SortedMap<Integer, Halo> halos = new TreeMap<>();
    for (int s = 0; s < geometry.window().size(); s++) {
      Slide slide = geometry.window().get(s);
      int d = geometry.input().get(SPACE + s);
      long step = window.tileShape()[geometry.kernel().get(SPACE + s)] * slide.windowDilation();
      long travel = (slide.places(input.size(d)) - 1) * slide.stride();
      long covered = step - slide.windowDilation() + 1 + travel;
      halos.put(
          d,
          new Halo(
              divided.layout().shards(d),
              divided.tileShape()[d],
              input.size(d),
              shard -> shard * step - slide.low(),
              shard -> shard * step - slide.low() + covered));
    }
    return halos;
  }

  /** Divides the input as the output is divided, and gives each device the whole kernel. */
  private Optional<Tensor> byOutput() {
    Layout wanted = output.layout();
    if (wanted.isReplicated()
        || wanted.shards(geometry.output().get(FEATURES)) > 1
        || dividesGroups(input.layout(), kernel.layout())) {
      return Optional.empty();
    }
    List<Slide> window = new ArrayList<>(Collections.nCopies(input.rank(), Slide.IDENTITY));
    for (int s = 0; s < geometry.window().size(); s++) {
      window.set(geometry.input().get(SPACE + s), geometry.window().get(s));
    }
    Layout ofInput = translate(wanted, geometry.output(), geometry.input());
    return WindowedInput.read(input.convert(ofInput), window, ofInput)
        .map(read -> result(wanted, read, kernel.replicate()));
  }

  private boolean dividesGroups(Layout ofInput, Layout ofKernel) {
    long outputs = ofKernel.shards(geometry.kernel().get(OUTPUT_FEATURES));
    long features = ofInput.shards(geometry.input().get(FEATURES));
    long batch = ofInput.shards(geometry.input().get(BATCH));
    return (geometry.featureGroups() > 1 && outputs * features > 1)
        || (geometry.batchGroups() > 1 && outputs * batch > 1);
  }

  private Tensor result(Layout layout, Tensor read, Tensor window) {
    long[] tile = layout.tileShape(output.shape());
    tile[geometry.output().get(FEATURES)] =
        window.tileShape()[geometry.kernel().get(OUTPUT_FEATURES)];
    Layout whole = layout.replicated(tile.length);
    Tensor own = output.computed(whole, List.of(read, window)).as(tile, whole);
    return finish.apply(own).as(output.shape(), layout);
  }

  /** Returns the layout that divides each of {@code to} as {@code layout} divides {@code from}. */
  private static Layout translate(Layout layout, IntList from, IntList to) {
    int[] sources = new int[to.size()];
    to.forEachWithIndex((dimension, role) -> sources[dimension] = from.get(role));
    return layout.project(sources);
  }
}
