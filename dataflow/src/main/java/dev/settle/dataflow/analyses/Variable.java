package dev.settle.dataflow.analyses;

import dev.settle.graph.Func;
import dev.settle.graph.Value;
import dev.settle.graph.handle.Handles;
import java.util.OptionalLong;

/**
 * The identity of a variable, or of any other resource such as a table or a queue. Its {@code
 * toString} adds to its {@link #name} whatever tells it from others of that name.
 */
public sealed interface Variable {
  /** Returns what a person would call it. */
  String name();

  /**
   * A resource that any op can get by its name. Devices are compared as they are written.
   *
   * @param device empty if none is given
   */
  record Shared(String container, String sharedName, String device) implements Variable {
    @Override
    public String name() {
      return sharedName.isEmpty() ? "\"\"" : sharedName;
    }

    @Override
    public String toString() {
      String path = container.isEmpty() ? name() : container + "/" + name();
      return device.isEmpty() ? path : path + " on " + device;
    }
  }

  /**
   * A resource that is known only by where its handle first appears.
   *
   * @param origin the result of the op that makes it, or an argument of an entry point
   */
  record Unique(Value origin) implements Variable {
    @Override
    public String name() {
      return origin.definingOp().flatMap(op -> op.nodeName()).orElseGet(origin::toString);
    }

    @Override
    public String toString() {
      return name() + Func.enclosing(origin.owner()).map(function -> " in " + function).orElse("");
    }
  }

  /**
   * The resource that an entry point gets in each argument of one {@linkplain Handles#aliasGroup
   * alias group}.
   */
  record Aliased(Func function, long id) implements Variable {
    /** Returns the name of the first such argument. */
    @Override
    public String name() {
      for (Value argument : function.arguments()) {
        if (argument instanceof Value.Argument own
            && Handles.aliasGroup(own).equals(OptionalLong.of(id))) {
          return argument.toString();
        }
      }
      return "#" + id;
    }

    @Override
    public String toString() {
      return name() + " in " + function;
    }
  }
}
