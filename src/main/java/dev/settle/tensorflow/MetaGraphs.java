package dev.settle.tensorflow;

import dev.settle.graph.InputException;
import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.Wire;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lists the meta graphs of a file and their signatures' tensors, and picks one by its tags. */
final class MetaGraphs {
  private MetaGraphs() {}

  static List<MetaGraph> readAll(ModelFile file) {
    List<Wire> messages = file.metaGraphs();
    return IntStream.range(0, messages.size())
        .mapToObj(index -> MetaGraph.read(index, messages.get(index)))
        .toList();
  }

  /** Returns the index of the meta graph with exactly these tags, as TensorFlow's loaders do. */
  static int choose(List<MetaGraph> all, Set<String> tags, Path source) {
    if (tags.isEmpty()) {
      return tagged(all, Set.of(MetaGraph.SERVE))
          .or(() -> all.stream().filter(one -> one.tags().contains(MetaGraph.SERVE)).findFirst())
          .map(MetaGraph::index)
          .orElse(0);
    }
    if (all.isEmpty()) {
      throw untagged(source);
    }
    String problem =
        "has no meta graph with the tags '%s'; it has %s"
            .formatted(
                String.join(",", new TreeSet<>(tags)),
                all.stream().map(one -> "'" + one + "'").collect(Collectors.joining(", ")));
    return tagged(all, tags).orElseThrow(() -> new InputException(source, problem)).index();
  }

  /** Returns the names, as ranges of the file, of all signatures' inputs or of their outputs. */
  static List<Wire> signatureTensors(Wire metaGraph, int field) {
    return metaGraph.along(Fields.META_SIGNATURES, Wire.VALUE, field, Wire.VALUE).stream()
        .flatMap(info -> SignatureDef.partsOf(info).stream())
        .map(SignatureDef.Part::name)
        .toList();
  }

  static InputException untagged(Path source) {
    return new InputException(source, "has no meta graphs to pick from; leave out --tags");
  }

  private static Optional<MetaGraph> tagged(List<MetaGraph> all, Set<String> tags) {
    return all.stream().filter(one -> Set.copyOf(one.tags()).equals(tags)).findFirst();
  }
}
