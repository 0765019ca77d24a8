package dev.settle.passes;

import dev.settle.graph.InputException;
import dev.settle.io.InputFiles;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;

/** The passes that pipelines can name. {@code BuiltinPasses.registry()} starts with Settle's. */
public final class PassRegistry {
  private final SortedMap<String, Pass> byName = new TreeMap<>();
  private final SortedMap<Integer, Pass> byPriority = new TreeMap<>();

  /** Makes a registry with no passes. */
  public PassRegistry() {}

  /**
   * Adds a pass, and returns this registry.
   *
   * @throws IllegalArgumentException if no pipeline could spell its name, or if another pass has
   *     its name or its priority
   */
  public PassRegistry register(Pass pass) {
    String name = pass.name();
    if (!PipelineParser.isPassName(name)) {
      throw new IllegalArgumentException("'" + name + "' cannot be the name of a pass");
    }
    if (byName.containsKey(name)) {
      throw new IllegalArgumentException("there is a pass called '" + name + "' already");
    }
    pass.priority().ifPresent(priority -> claim(priority, pass));
    byName.put(name, pass);
    return this;
  }

  private void claim(int priority, Pass pass) {
    Pass rival = byPriority.putIfAbsent(priority, pass);
    if (rival != null) {
      throw new IllegalArgumentException(
          "'" + rival.name() + "' and '" + pass.name() + "' both have priority " + priority);
    }
  }

  /** Adds the passes that {@link ServiceLoader} finds on the class path, and returns this. */
  public PassRegistry loadClassPath() {
    ServiceLoader.load(Pass.class).forEach(this::register);
    return this;
  }

  /**
   * Adds the passes that a jar, or a folder of classes, lists in {@code
   * META-INF/services/dev.settle.passes.Pass}, and returns this registry. It runs their code.
   *
   * @throws InputException if there are none, or if one cannot be loaded or registered
   */
  public PassRegistry load(Path jar) {
    if (!jar.toFile().isDirectory()) {
      InputFiles.requireReadable(jar);
    }
    int before = byName.size();
    try {
      // The loader stays open, since a pass loads the classes that it needs as it runs.
      URL[] path = {jar.toUri().toURL()};
      ClassLoader loader = new URLClassLoader(path, Pass.class.getClassLoader());
      ServiceLoader.load(Pass.class, loader).stream()
          .filter(provider -> loader.equals(provider.type().getClassLoader()))
          .forEach(provider -> register(provider.get()));
    } catch (MalformedURLException
        | ServiceConfigurationError
        | LinkageError
        | IllegalArgumentException failure) {
      throw new InputException(jar, String.valueOf(failure.getMessage()), failure);
    }
    if (byName.size() == before) {
      throw new InputException(jar, "lists no pass in META-INF/services/" + Pass.class.getName());
    }
    return this;
  }

  /** Returns the passes, by name. */
  public List<Pass> passes() {
    return List.copyOf(byName.values());
  }

  /** Returns the pass of that name. */
  public Optional<Pass> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /**
   * Reads a pipeline in MLIR's syntax, such as {@code a,func.func(b{option=value},c)}.
   *
   * @throws InputException if it is malformed, or names a pass or an option that is unknown
   */
  public Pipeline parse(String pipeline) {
    return new PipelineParser(this, pipeline).parse();
  }

  /** Returns the pipeline of all passes that have a priority, lowest first. */
  public Pipeline byPriority() {
    return new Pipeline(
        byPriority.values().stream()
            .map(pass -> new Pipeline.Stage(pass, List.of(), Map.of()))
            .toList());
  }
}
