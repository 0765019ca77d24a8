package dev.settle.planning.sweep;

import dev.settle.graph.InputException;
import dev.settle.planning.models.Setting;
import dev.settle.planning.models.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A graph, on one cluster if it is a model.
 *
 * @param tags those of a SavedModel's meta graph, or none for the default one
 * @param hash the digest of all that the problem is made from, or empty if a file is unreadable
 */
record GraphInput(
    String graph,
    String cluster,
    Path file,
    Set<String> tags,
    Optional<Setting> setting,
    String hash) {
  static GraphInput of(
      String graph, String cluster, Path file, Set<String> tags, Optional<Setting> setting) {
    String hash;
    try {
      hash = "sha256:" + (setting.isEmpty() ? Digest.of(file) : ofModel(file, tags, setting.get()));
    } catch (IOException | InputException unreadable) {
      // Each run reports the cause. Once the file is there, the hash changes and they run again.
      hash = "";
    }
    return new GraphInput(graph, cluster, file, tags, setting, hash);
  }

  private static String ofModel(Path model, Set<String> tags, Setting setting) throws IOException {
    String profile = setting.profile().isPresent() ? Digest.of(setting.profile().get()) : "";
    String session = setting.cluster().toString() + setting.options();
    List<String> parts = new ArrayList<>(List.of(Digest.of(model), profile, session));
    // Stored runs are found by this hash, so a setting adds to it only where it is used.
    if (!tags.isEmpty() || !setting.step().equals(Step.DEFAULT)) {
      parts.add(new TreeSet<>(tags).toString() + setting.step());
    }
    return Digest.of(parts);
  }
}
