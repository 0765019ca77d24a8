package dev.settle.graph;

import java.util.List;
import java.util.Optional;

/**
 * Finds the dialects that are on the class path. The dialects depend on the IR, so the IR reaches
 * them through this service, whose one provider comes with this module.
 */
public interface DialectLoader {
  /** Returns the dialect of that namespace. Each call for it gives the same instance. */
  Optional<? extends DialectOps> load(String namespace);

  /** Returns the dialects that jars provide, in the order of their namespaces. */
  List<? extends DialectOps> provided();

  /** Returns the name of the op that a {@link Builder} makes for a function, call and so on. */
  String standardOp(Trait trait);
}
