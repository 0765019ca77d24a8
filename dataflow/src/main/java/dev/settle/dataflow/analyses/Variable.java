package dev.settle.dataflow.analyses;

import dev.settle.graph.Func;
import dev.settle.graph.Value;
import java.util.OptionalLong;

/**
 * The identity of a variable, or of any other resource such as a table or a queue. Its {@code
 * toString} adds to its {@link #name} whatever tells it from others of that name.
 */
public sealed interface Variable {
  /** The attribute that is equal on those arguments of a function that are one resource. */
  String UNIQUE_ID = "tf._resource_arg_unique_id";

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

  /** The resource that an entry point gets in each argument with the same {@link #UNIQUE_ID}. */
  record Aliased(Func function, long id) implements Variable {
    /** Returns the name of the first such argument. */
    @Override
    public String name() {
      for (Value argument : function.arguments()) {
        OptionalLong own = function.argumentAttributes(argument.index()).integer(UNIQUE_ID);
        if (own.equals(OptionalLong.of(id))) {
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
