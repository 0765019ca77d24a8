package dev.settle.tensorflow;

import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.Wire;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a MetaGraphDef says about its graph: how to load it and how to run it.
 *
 * @param index its position in the SavedModel
 * @param tags the tags that a loader picks it by, in file order
 * @param signatures the signatures that a user can run, by name. The entries that TensorFlow keeps
 *     among them for {@code initOp} and {@code trainOp} are left out.
 * @param initOp what a loader runs after restoring: the {@code __saved_model_init_op}, or else the
 *     main op or legacy init op
 * @param trainOp the {@code __saved_model_train_op}, or else the one in its collection
 * @param saver the nodes that save and restore the variables
 */
public record MetaGraph(
    int index,
    List<String> tags,
    SortedMap<String, SignatureDef> signatures,
    Optional<TensorName> initOp,
    Optional<TensorName> trainOp,
    Optional<Saver> saver) {
  /** The tag of the meta graph that is read by default. */
  public static final String SERVE = "serve";

  private static final String INIT_OP = "__saved_model_init_op";
  private static final String TRAIN_OP = "__saved_model_train_op";

  /**
   * The nodes of a SaverDef.
   *
   * @param filename what is fed the checkpoint's path
   * @param save what is fetched to save
   * @param restore what is run to restore
   */
  public record Saver(TensorName filename, TensorName save, TensorName restore) {}

  static MetaGraph read(int index, Wire message) {
    SortedMap<String, SignatureDef> signatures = new TreeMap<>();
    for (Wire entry : message.all(Fields.META_SIGNATURES)) {
      String name = entry.get(Wire.KEY).text();
      signatures.put(name, SignatureDef.read(name, entry.get(Wire.VALUE)));
    }
    Optional<TensorName> initOp =
        removeOp(signatures, INIT_OP)
            .or(() -> collected(message, "saved_model_main_op"))
            .or(() -> collected(message, "legacy_init_op"));
    Optional<TensorName> trainOp =
        removeOp(signatures, TRAIN_OP).or(() -> collected(message, "saved_model_train_op"));
    return new MetaGraph(
        index,
        message.along(Fields.META_INFO, Fields.META_INFO_TAGS).stream().map(Wire::text).toList(),
        Collections.unmodifiableSortedMap(signatures),
        initOp,
        trainOp,
        readSaver(message.get(Fields.META_SAVER)));
  }

  private static Optional<TensorName> removeOp(
      SortedMap<String, SignatureDef> signatures, String name) {
    return Optional.ofNullable(signatures.remove(name))
        .flatMap(signature -> signature.fetches().stream().findFirst());
  }

  /** Returns the first node in a collection. */
  private static Optional<TensorName> collected(Wire metaGraph, String collection) {
    return metaGraph.all(Fields.META_COLLECTIONS).stream()
        .filter(entry -> entry.get(Wire.KEY).text().equals(collection))
        .flatMap(
            entry -> entry.along(Wire.VALUE, Fields.COLLECTION_NODES, Fields.LIST_VALUES).stream())
        .map(name -> TensorName.parse(name.text()))
        .findFirst();
  }

  private static Optional<Saver> readSaver(Wire saver) {
    String restore = saver.get(Fields.SAVER_RESTORE).text();
    if (restore.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Saver(
            TensorName.parse(saver.get(Fields.SAVER_FILENAME).text()),
            TensorName.parse(saver.get(Fields.SAVER_SAVE).text()),
            TensorName.parse(restore)));
  }

  /** Returns the tags as {@code --tags} takes them: {@code serve,gpu}. */
  @Override
  public String toString() {
    return tags.isEmpty() ? "(no tags)" : String.join(",", tags);
  }
}
