package dev.settle.passes;

import dev.settle.graph.OpGraph;
import dev.settle.placer.Cluster;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * An edit of an op graph that a pipeline can name. One instance serves every run, so a pass keeps
 * no state in its fields.
 */
public interface Pass {
  /** The kind of op that a pass works on. */
  enum Scope {
    /** Whole modules. It cannot stand inside {@code func.func(...)}. */
    MODULE,
    /** One function at a time. Outside {@code func.func(...)} it gets each of the module's. */
    FUNCTION,
    /** Whatever it is nested in. */
    ANY
  }

  /** Whether a pass runs, and what its failure means. */
  enum State {
    /** It is skipped. */
    DISABLED,
    /** Its failure stops the pipeline. */
    ENABLED,
    /** Its failure is a warning: the graph is put back as it was, and the pipeline goes on. */
    FALLBACK
  }

  /** Returns the name used in pipelines: letters, digits, {@code -}, {@code _} and {@code .}. */
  String name();

  /** Returns one sentence that says what the pass does. */
  String description();

  /** Returns the kind of op that the pass works on. */
  default Scope scope() {
    return Scope.MODULE;
  }

  /** Returns the options that a pipeline may set, as in {@code name{option=value}}. */
  default List<PassOption<?>> options() {
    return List.of();
  }

  /**
   * Returns the pass's place in {@link PassRegistry#byPriority}, where the lowest runs first. A
   * pass with none runs only where a pipeline names it.
   */
  default OptionalInt priority() {
    return OptionalInt.empty();
  }

  /**
   * Says whether to run. It is asked once, before any pass of the pipeline has run, and must not
   * edit the graph.
   *
   * @param devices the runtime's devices, if they are known
   */
  default State state(Optional<Cluster> devices, OpGraph graph) {
    return State.ENABLED;
  }

  /**
   * Edits the context's targets. A pass gets all of them in one call, so that one solve can serve
   * every function. The graph is verified afterwards.
   *
   * @throws PassException if the program is one that the pass must refuse
   */
  void run(PassContext context);
}
