package dev.settle.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.io.InputFiles;
import dev.settle.tensorflow.wire.Wire;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A TensorFlow model: a GraphDef, a MetaGraphDef, or the first meta graph of a SavedModel.
 *
 * <p>In {@link #graph}, the main graph and each library function is a {@code func.func} that holds
 * one {@code tf_executor.graph}, with one {@code tf} op for each node, in file order. {@link Body}
 * and {@link Node} show those in TensorFlow's terms. A function is public if nothing calls it.
 */
public final class Model {
  private final Path source;
  private final ModelFile file;
  private final OpGraph graph;
  private final Body main;
  private final Map<String, Body> functions;
  private final List<Problem> problems;
  private final List<SavedObject> savedObjects;

  Model(
      Path source,
      ModelFile file,
      OpGraph graph,
      Body main,
      Map<String, Body> functions,
      List<Problem> problems) {
    this.source = source;
    this.file = file;
    this.graph = graph;
    this.main = main;
    this.functions = functions;
    this.problems = List.copyOf(problems);
    this.savedObjects = file.metaGraph().map(SavedObject::readAll).orElse(List.of());
  }

  /**
   * Reads a binary or text file of any {@link Format}, whatever its name, or a SavedModel's folder.
   *
   * @throws InputException if it is unreadable, or has a duplicate or a missing input or function
   */
  public static Model read(Path path) {
    return readLeniently(path).requireWhole();
  }

  /**
   * Reads as {@link #read} does, but lists faults of structure in {@link #problems} and goes on.
   *
   * @throws InputException if the file is unreadable
   */
  public static Model readLeniently(Path path) {
    Path file = ModelFile.locate(path);
    return parse(path, file, InputFiles.bytes(file));
  }

  static Model parse(Path source, Path path, byte[] bytes) {
    ModelFile file = ModelFile.of(path, bytes);
    try {
      return Importer.read(source, file);
    } catch (Wire.Malformed failure) {
      String problem = "is a truncated or damaged " + file.format();
      throw new InputException(
          path, problem + ": no whole field at byte " + failure.offset, failure);
    }
  }

  Model requireWhole() {
    for (Problem problem : problems) {
      if (problem.kind().isFatal()) {
        Optional<Object> place = problem.node().flatMap(node -> node.op().location().position());
        throw new InputException(place.orElse(file.path()), problem.message());
      }
    }
    return this;
  }

  /** Returns the file that was read. For a SavedModel's folder, that is the file in it. */
  public Path path() {
    return file.path();
  }

  /** Returns which message the file holds. */
  public Format format() {
    return file.format();
  }

  /** Returns how many meta graphs the file has. Only the first is read. */
  public int metaGraphCount() {
    return file.metaGraphCount();
  }

  /** Returns whether the file is in protobuf's text format. */
  public boolean isText() {
    return file.text().isPresent();
  }

  /** Returns the op graph, which knows the effects of TensorFlow's ops. */
  public OpGraph graph() {
    return graph;
  }

  /** Returns the main graph. */
  public Body main() {
    return main;
  }

  /** Returns the library's functions in file order. */
  public List<Body> functions() {
    return List.copyOf(functions.values());
  }

  /** Returns the library function of that name. */
  public Optional<Body> function(String name) {
    return Optional.ofNullable(functions.get(name));
  }

  /** Returns the library functions that a node calls, or names in its attributes. */
  public List<Body> functionsOf(Node node) {
    List<Attribute.Symbol> symbols = node.op().attributes().symbols();
    return symbols.isEmpty()
        ? List.of()
        : symbols.stream().flatMap(symbol -> function(symbol.name()).stream()).toList();
  }

  /** Returns the main graph and then the library's functions. */
  public List<Body> bodies() {
    List<Body> bodies = new ArrayList<>(List.of(main));
    bodies.addAll(functions.values());
    return bodies;
  }

  /** Returns the number of nodes in the main graph and the library together. */
  public int nodeCount() {
    int count = 0;
    for (Body body : bodies()) {
      count += body.nodes().size();
    }
    return count;
  }

  /** Returns the variables and resources in a TensorFlow 2 SavedModel's object graph. */
  public List<SavedObject> savedObjects() {
    return savedObjects;
  }

  /** Returns the file or folder that was asked for. */
  Path source() {
    return source;
  }

  ModelFile file() {
    return file;
  }

  /** Returns the faults in the model's structure. */
  public List<Problem> problems() {
    return problems;
  }
}
