package dev.settle.sharding.source;

import dev.settle.graph.Func;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where an op or a value comes from, as its author would look for it.
 *
 * @param position the innermost frame of the user's own code or, if the text gives no location, the
 *     place in the MLIR text. It is empty if the location is only a name, as JAX's arguments have.
 * @param name what JAX calls it: {@code params['w']} for an argument, {@code result[0]} for a
 *     result, {@code jit(step)/dot_general} for an op
 */
public record Source(Optional<Location.Position> position, Optional<String> name) {
  /** The source of something that the text does not hold. */
  public static final Source UNKNOWN = new Source(Optional.empty(), Optional.empty());

  private static final String RESULT_NAME = "jax.result_info";
  private static final String ARGUMENT_NAME = "jax.arg_info";
  private static final List<String> JAX_FOLDERS = List.of("/jax/_src/", "/jaxlib/_src/");
  private static final List<String> LIBRARY_FOLDERS = List.of("/site-packages/", "/dist-packages/");

  /** Returns the source of an op. */
  public static Source of(Op op) {
    return of(op.location());
  }

  /** Returns the source of an argument, or of the op that defines a result. */
  public static Source of(Value value) {
    if (!(value instanceof Value.Argument argument)) {
      return of(value.owner());
    }
    Source own = of(argument.location());
    if (argument.function().isEmpty()) {
      return own.orAt(of(value.owner()));
    }
    return new Source(own.position, argument.attributes().text(ARGUMENT_NAME).or(own::name));
  }

  /** Returns the source of a function's result: JAX's name for it, and where it is computed. */
  public static Source ofResult(Func function, int index) {
    Optional<Location.Position> position =
        function.returns().stream().findFirst().flatMap(op -> of(op.operand(index)).position);
    Optional<String> name = function.resultAttributes(index).text(RESULT_NAME);
    return new Source(position, name.filter(text -> !text.isEmpty()));
  }

  /** Reads a location of any form. */
  public static Source of(Location location) {
    Optional<Location.Position> position =
        location instanceof Location.Position only
            ? Optional.of(only)
            : innermostOfUser(frames(location));
    return new Source(position, nameOf(location));
  }

  /**
   * Returns this source, with the position of {@code outer} if it has none. JAX gives the ops of a
   * shared function such as {@code relu} no position, so the call's stands for them.
   */
  public Source orAt(Source outer) {
    return position.isPresent() ? this : new Source(outer.position, name);
  }

  /** Returns the position as {@code train.py:12}. */
  public Optional<String> line() {
    return position.map(at -> at.file() + ":" + at.line());
  }

  /** Returns the line, or else the name, or else an empty string. */
  @Override
  public String toString() {
    return line().or(this::name).orElse("");
  }

  /** Lists the positions in a location, callees before their callers. */
  private static List<Location.Position> frames(Location location) {
    List<Location.Position> frames = new ArrayList<>();
    // Aliases share their parts, so a walk that forgot them could take exponential time.
    Set<Location> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Location> pending = new ArrayDeque<>(List.of(location));
    while (!pending.isEmpty()) {
      Location next = pending.pop();
      if (!seen.add(next)) {
        continue;
      }
      if (next instanceof Location.Position position) {
        frames.add(position);
      } else if (next instanceof Location.Named named) {
        pending.push(named.inner());
      } else if (next instanceof Location.CallSite call) {
        pending.push(call.caller());
        pending.push(call.callee());
      } else if (next instanceof Location.Fused fused) {
        fused.parts().reverseForEach(pending::push);
      }
    }
    return frames;
  }

  /** Prefers the user's own code to a library's, and a library's to JAX's. */
  private static Optional<Location.Position> innermostOfUser(List<Location.Position> frames) {
    Location.Position inLibrary = null;
    for (Location.Position frame : frames) {
      String file = frame.file().replace('\\', '/');
      if (isInAny(file, JAX_FOLDERS)) {
        continue;
      }
      if (!isLibrary(file)) {
        return Optional.of(frame);
      }
      if (inLibrary == null) {
        inLibrary = frame;
      }
    }
    return inLibrary == null ? frames.stream().findFirst() : Optional.of(inLibrary);
  }

  private static boolean isLibrary(String file) {
    return isInAny(file, LIBRARY_FOLDERS)
        || file.contains("/lib/python3")
        || file.startsWith("<frozen ");
  }

  private static boolean isInAny(String file, List<String> folders) {
    String rooted = "/" + file;
    for (String folder : folders) {
      if (rooted.contains(folder)) {
        return true;
      }
    }
    return false;
  }

  private static Optional<String> nameOf(Location location) {
    Location next = location;
    while (true) {
      if (next instanceof Location.Named named) {
        // JAX wraps some names in the op's type, such as "jit:".
        if (!named.name().isEmpty() && !named.name().endsWith(":")) {
          return Optional.of(named.name());
        }
        next = named.inner();
      } else if (next instanceof Location.CallSite call) {
        next = call.callee();
      } else if (next instanceof Location.Fused fused && fused.parts().notEmpty()) {
        next = fused.parts().get(0);
      } else {
        return Optional.empty();
      }
    }
  }
}
