package dev.settle.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.io.InputFiles;
import dev.settle.tensorflow.wire.Fields;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A TensorFlow model: a GraphDef, a MetaGraphDef, or one meta graph of a SavedModel.
 *
 * <p>In {@link #graph}, the main graph and each library function is a {@code func.func} that holds
 * one {@code tf_executor.graph}, with one {@code tf} op for each node, in file order. {@link Body}
 * and {@link Node} show those in TensorFlow's terms. A function is public if nothing calls it.
 */
public final class Model {
  private final Path source;
  private final ModelFile file;
  private final List<MetaGraph> metaGraphs;
  private final int index;
  private final OpGraph graph;
  private final Body main;
  private final Map<String, Body> functions;
  private final Set<String> opTypes;
  private final List<Problem> problems;
  private final List<SavedObject> savedObjects;

  Model(
      Path source,
      ModelFile file,
      List<MetaGraph> metaGraphs,
      int index,
      OpGraph graph,
      Body main,
      Map<String, Body> functions,
      Set<String> opTypes,
      List<Problem> problems) {
    this.source = source;
    this.file = file;
    this.metaGraphs = metaGraphs;
    this.index = index;
    this.graph = graph;
    this.main = main;
    this.functions = functions;
    this.opTypes = Collections.unmodifiableSet(opTypes);
    this.problems = List.copyOf(problems);
    this.savedObjects =
        metaGraphs.isEmpty() ? List.of() : SavedObject.readAll(file.metaGraphs().get(index));
  }

  /**
   * Reads a binary or text file of any {@link Format}, whatever its name, or a SavedModel's folder.
   * Of several meta graphs it reads the one tagged {@code serve}, or else the first.
   *
   * @throws InputException if it is unreadable, or has a duplicate or a missing input or function
   */
  public static Model read(Path path) {
    return read(path, Set.of());
  }

  /**
   * Reads the meta graph that has exactly these tags, or the default one if none is given.
   *
   * @throws InputException as {@link #read(Path)} does, or if no meta graph has the tags
   */
  public static Model read(Path path, Set<String> tags) {
    return readLeniently(path, tags).requireWhole();
  }

  /**
   * Reads as {@link #read} does, but lists faults of structure in {@link #problems} and goes on.
   *
   * @throws InputException if the file is unreadable
   */
  public static Model readLeniently(Path path) {
    return readLeniently(path, Set.of());
  }

  /** Reads leniently the meta graph that {@link #read(Path, Set)} would. */
  public static Model readLeniently(Path path, Set<String> tags) {
    Path file = ModelPaths.locate(path);
    return parse(path, file, InputFiles.bytes(file), tags);
  }

  static Model parse(Path source, Path path, byte[] bytes, Set<String> tags) {
    ModelFile file = ModelFile.of(path, bytes);
    return file.decode(
        () -> {
          List<MetaGraph> all = MetaGraphs.readAll(file);
          return Importer.read(source, file, all, MetaGraphs.choose(all, tags, source));
        });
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

  /**
   * Returns the paths whose permissions keep the model at {@code path} private: its file and, for a
   * SavedModel, the folder. What shows the model's content should be as private.
   */
  public static List<Path> originalsOf(Path path) {
    Path file = ModelPaths.locate(path);
    return ModelPaths.isSavedModelFile(file)
        ? List.of(file, file.toAbsolutePath().resolveSibling(""))
        : List.of(file);
  }

  /** Returns which message the file holds. */
  public Format format() {
    return file.format();
  }

  /** Returns the meta graph that this is, unless the file is a bare GraphDef. */
  public Optional<MetaGraph> metaGraph() {
    return metaGraphs.isEmpty() ? Optional.empty() : Optional.of(metaGraphs.get(index));
  }

  /** Returns all the file's meta graphs, in file order. A GraphDef has none. */
  public List<MetaGraph> metaGraphs() {
    return metaGraphs;
  }

  /**
   * Returns a model for each graph in the file, in file order. This model is one of them, and each
   * call reads the others anew and leniently. {@link ModelWriter#write(List, Path)} writes them
   * all.
   */
  public List<Model> readEveryGraph() {
    List<Model> models = new ArrayList<>();
    for (int i = 0; i < Math.max(1, metaGraphs.size()); i++) {
      int other = i;
      models.add(
          other == index
              ? this
              : file.decode(() -> Importer.read(source, file, metaGraphs, other)));
    }
    return List.copyOf(models);
  }

  /** Returns the versions of the graph. */
  public GraphVersions versions() {
    return file.decode(() -> GraphVersions.read(file.graph(index).get(Fields.GRAPH_VERSIONS)));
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

  /** Returns each {@link Node#type} that a node of the main graph or the library has. */
  public Set<String> opTypes() {
    return opTypes;
  }

  /** Returns the variables and resources in a TensorFlow 2 SavedModel's object graph. */
  public List<SavedObject> savedObjects() {
    return savedObjects;
  }

  /** Returns the file or folder that was asked for. */
  Path source() {
    return source;
  }

  /** Returns the position of this graph in the file. */
  int index() {
    return index;
  }

  ModelFile file() {
    return file;
  }

  /** Returns the faults in the model's structure. */
  public List<Problem> problems() {
    return problems;
  }
}
