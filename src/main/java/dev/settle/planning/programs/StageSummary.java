package dev.settle.planning.programs;

import dev.settle.planning.formats.Stage;
import dev.settle.sharding.source.Source;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Collects what one device runs, in the terms of the program's author. */
final class StageSummary {
  private static final int LAST_LINE = 10_000_000;
  private static final Pattern JIT = Pattern.compile("\\bp?jit\\([^()]*\\)");
  private static final Pattern TRANSFORM = Pattern.compile("\\w+\\(|\\)");
  private static final Pattern SCOPE = Pattern.compile("(?!branch_\\d+_fun)[\\p{L}\\p{N}_. -]+");
  private static final Set<String> JAX_SCOPES =
      Set.of("while", "body", "cond", "checkpoint", "closed_call", "shard_map");

  private final Map<String, BitSet> lines = new TreeMap<>();
  private final Set<String> scopes = new LinkedHashSet<>();
  private final Map<Node, BitSet> layers = new LinkedHashMap<>();
  private final Map<Node, BitSet> slices = new LinkedHashMap<>();
  private final List<String> forward = new ArrayList<>();
  private double operations;
  private double forwardWeight;
  private double weightedDepth;

  /** Adds one part of a node. The backward pass mirrors the forward one, and adds only its work. */
  void add(Node node, int part, int depth) {
    operations += node.operations() / node.parts;
    if (node.kind == Node.Kind.PARAMETER) {
      slices.computeIfAbsent(node, unused -> new BitSet()).set(part);
    } else if (!node.isBackward && !node.isEarlyUpdate) {
      if (node.isLayerLoop()) {
        layers.computeIfAbsent(node, unused -> new BitSet()).set(part);
      }
      forward.add(node.parts == 1 ? node.name : node.name + "[" + part + "]");
      double weight = 1 + node.operations() / node.parts;
      forwardWeight += weight;
      weightedDepth += weight * depth;
      addSource(node.source);
      node.inner.forEach(this::addSource);
    }
  }

  private void addSource(Source source) {
    // An op with no name has only its place in the MLIR text.
    source.name().ifPresent(this::addScope);
    source
        .position()
        .filter(at -> source.name().isPresent() && at.line() >= 0 && at.line() < LAST_LINE)
        .ifPresent(at -> lines.computeIfAbsent(at.file(), unused -> new BitSet()).set(at.line()));
  }

  /** Takes {@code block3/attention} from {@code jit(step)/jvp(block3)/attention/dot_general}. */
  private void addScope(String name) {
    List<String> steps = new ArrayList<>(List.of(JIT.matcher(name).replaceAll("").split("/", -1)));
    steps.remove(steps.size() - 1);
    steps.replaceAll(step -> TRANSFORM.matcher(step).replaceAll(""));
    steps.removeIf(step -> !SCOPE.matcher(step).matches() || JAX_SCOPES.contains(step));
    if (!steps.isEmpty()) {
      scopes.add(String.join("/", steps));
    }
  }

  /** Returns the mean depth of its forward pass, by operations. */
  double meanDepth() {
    return forwardWeight == 0 ? Double.POSITIVE_INFINITY : weightedDepth / forwardWeight;
  }

  Stage toStage(String device) {
    List<String> arguments = new ArrayList<>();
    slices.forEach(
        (node, parts) -> {
          String name = node.source.name().orElse(node.name);
          arguments.add(node.parts == 1 ? name : name + "[" + ranges(parts) + "]");
        });
    List<String> code = new ArrayList<>();
    lines.forEach((file, numbers) -> code.add(file + ":" + ranges(numbers)));
    List<String> trips = new ArrayList<>();
    layers.forEach(
        (loop, parts) -> {
          String place = loop.source.name().flatMap(any -> loop.source.line()).orElse(loop.name);
          trips.add("%s of %d at %s".formatted(ranges(parts), loop.parts, place));
        });
    return new Stage(device, operations, forward, trips, List.copyOf(scopes), code, arguments);
  }

  /** Writes numbers as {@code 3-5,9}. */
  private static String ranges(BitSet numbers) {
    StringJoiner text = new StringJoiner(",");
    for (int first = numbers.nextSetBit(0); first >= 0; ) {
      int end = numbers.nextClearBit(first);
      text.add(end == first + 1 ? Integer.toString(first) : first + "-" + (end - 1));
      first = numbers.nextSetBit(end);
    }
    return text.toString();
  }
}
