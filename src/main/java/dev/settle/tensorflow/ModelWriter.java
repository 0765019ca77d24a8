package dev.settle.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.InputException;
import dev.settle.graph.Text;
import dev.settle.io.OutputFiles;
import dev.settle.io.Permissions;
import dev.settle.tensorflow.patch.BinaryPatcher;
import dev.settle.tensorflow.patch.Patch;
import dev.settle.tensorflow.patch.Patch.Field;
import dev.settle.tensorflow.patch.TextPatcher;
import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.Wire;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes a model back in the format that it was read in, with the devices that it now has.
 *
 * <p>Edit the model with {@link Node#setDevice}, {@link Node#setColocations} and {@link
 * SavedObject#setDevice}. No other edit of its graph is written. All else in the file survives byte
 * for byte, unknown fields and comments included.
 */
public final class ModelWriter {
  private static final String FINGERPRINT = "fingerprint.pb";

  /** What belongs to a SavedModel, in a folder that may hold other things too. */
  private static final List<String> PARTS =
      List.of("variables", "assets", "assets.extra", "debug", "keras_metadata.pb", FINGERPRINT);

  private final Model model;
  private final Patch patch = new Patch();

  private ModelWriter(List<Model> graphs) {
    this.model = graphs.get(0);
    graphs.forEach(this::addChanges);
  }

  private void addChanges(Model edited) {
    Patch meta =
        model.format() == Format.SAVED_MODEL
            ? patch.child(Field.META_GRAPHS.at(edited.index()))
            : patch;
    Patch graph = model.format() == Format.GRAPH_DEF ? patch : meta.child(Field.GRAPH.at(0));
    addChanges(edited.main(), graph, Field.NODES);
    List<Wire> library = edited.file().library(edited.index());
    for (int i = 0; i < library.size(); i++) {
      String name = library.get(i).get(Fields.FUNCTION_SIGNATURE).get(Fields.OP_NAME).text();
      Patch function = graph.child(Field.LIBRARY.at(0)).child(Field.FUNCTIONS.at(i));
      addChanges(edited.function(name).orElseThrow(), function, Field.FUNCTION_NODES);
    }
    edited.savedObjects().forEach(object -> object.addChange(meta));
  }

  /**
   * Writes the model to {@code target}, or leaves nothing there. Each file and folder of the copy
   * is as private as its original.
   *
   * <p>A SavedModel becomes a new folder with copies of its variables and assets. Its fingerprint
   * is left out if anything changed. If it was read by its file's name, and the target ends in
   * {@code .pb} or {@code .pbtxt}, only that file is written.
   *
   * @throws InputException if the target cannot be written, or would change the input
   */
  public static void write(Model model, Path target) {
    write(List.of(model), target);
  }

  /**
   * Writes one file with the edits to several of its meta graphs, as {@link #write(Model, Path)}
   * does for one. The meta graphs that are not listed stay as they are.
   *
   * @param graphs some or all of one model's {@link Model#readEveryGraph}
   */
  public static void write(List<Model> graphs, Path target) {
    Model model = graphs.get(0);
    if (!graphs.stream().allMatch(graph -> graph.file().equals(model.file()))) {
      throw new IllegalArgumentException("the graphs were not read together from one file");
    }
    OutputFiles.requireApart(target, model.source(), model.path());
    ModelWriter writer = new ModelWriter(graphs);
    if (writer.makesFolder(target)) {
      writer.writeFolder(target);
      return;
    }
    if (ModelPaths.isSavedModelFile(target) && Files.exists(target.resolveSibling(FINGERPRINT))) {
      throw new InputException(
          target, "would leave a stale " + FINGERPRINT + " beside it; write to a new folder");
    }
    OutputFiles.write(target, Model.originalsOf(model.path()), writer::writeMessage);
  }

  private boolean makesFolder(Path target) {
    boolean namesFile = target.toString().endsWith(".pb") || target.toString().endsWith(".pbtxt");
    return Files.isDirectory(model.source())
        || (model.format() == Format.SAVED_MODEL
            && ModelPaths.isSavedModelFile(model.path())
            && !namesFile);
  }

  private void writeFolder(Path target) {
    Path folder = model.path().toAbsolutePath().resolveSibling("");
    List<Path> roots =
        Files.isDirectory(model.source())
            ? List.of(folder)
            : PARTS.stream().map(folder::resolve).filter(Files::exists).toList();
    OutputFiles.requireApart(target, roots.toArray(new Path[0]));
    String name = String.valueOf(model.path().getFileName());
    List<Path> leftOut =
        Stream.of(name, patch.isEmpty() ? name : FINGERPRINT).map(folder::resolve).toList();
    OutputFiles.writeFolder(
        target,
        List.of(folder),
        draft -> {
          for (Path root : roots) {
            copy(root, draft.resolve(folder.relativize(root)), leftOut);
          }
          Permissions.createFile(draft.resolve(name), List.of(model.path()));
          try (OutputStream out =
              new BufferedOutputStream(Files.newOutputStream(draft.resolve(name)))) {
            writeMessage(out);
          }
        });
  }

  /** Follows links, since a copy of a relative link would point at nothing. */
  private static void copy(Path from, Path to, List<Path> leftOut) throws IOException {
    try (Stream<Path> tree = Files.walk(from, FileVisitOption.FOLLOW_LINKS)) {
      for (Path path : tree.filter(path -> !leftOut.contains(path)).toList()) {
        Path copy = to.resolve(from.relativize(path));
        if (!Files.isDirectory(path)) {
          Permissions.copyFile(path, copy);
        } else if (!Files.exists(copy)) {
          Permissions.createFolder(copy, List.of(path));
        }
      }
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  private void writeMessage(OutputStream out) throws IOException {
    ModelFile file = model.file();
    if (file.text().isPresent()) {
      TextPatcher.write(patch, file.text().get(), out);
    } else {
      BinaryPatcher.apply(patch, file.message()).writeTo(out);
    }
  }

  private static void addChanges(Body body, Patch patch, Field nodes) {
    for (Node node : body.nodes()) {
      if (node.isAsRead()) {
        continue;
      }
      if (!node.device().equals(node.template().device())) {
        patch.child(nodes.at(node.index())).setDevice(Field.NODE_DEVICE, node.device());
      }
      if (node.hasOtherColocations()) {
        List<Attribute> entries = node.op().attributes().elements(Node.COLOCATION);
        List<Text> texts =
            entries.stream().filter(Text.class::isInstance).map(Text.class::cast).toList();
        patch.child(nodes.at(node.index())).setColocation(texts);
      }
    }
  }
}
