package dev.settle.graph.handle;

import dev.settle.graph.Use;
import java.util.List;

/** Where the handle that an op gives comes from. */
public sealed interface HandleSource {
  /** It is one of these operands. */
  record Passed(List<Use> operands) implements HandleSource {
    /** Copies the list. */
    public Passed {
      operands = List.copyOf(operands);
    }
  }

  /** It is to the resource that any op on the same device gets by this name. */
  record Named(String container, String name) implements HandleSource {}

  /** It is to a resource that no other op makes. */
  record Fresh() implements HandleSource {}

  /** It may be to any resource. */
  record Unknown() implements HandleSource {}
}
