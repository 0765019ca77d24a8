package dev.settle.passes;

import dev.settle.graph.InputException;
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

  /**
   * Adds the passes that the loader's jars list in {@code
   * META-INF/services/dev.settle.passes.Pass}, and returns this registry.
   *
   * @throws InputException if one cannot be loaded or registered
   */
  public PassRegistry load(ClassLoader loader) {
    try {
      ServiceLoader.load(Pass.class, loader).forEach(this::register);
      return this;
    } catch (ServiceConfigurationError | LinkageError | IllegalArgumentException failure) {
      throw new InputException("cannot load a pass", String.valueOf(failure.getMessage()), failure);
    }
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
