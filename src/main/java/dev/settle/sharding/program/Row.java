package dev.settle.sharding.program;

import dev.settle.graph.Value;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.IntList;

/**
 * A value of the user's text in one copy of its function, or a result of the entry function.
 *
 * @param name as in the text. A name's second definition in a function is {@code %3~2}, and the
 *     first result of the entry function is {@code return#0}.
 * @param index the value's position among all of its function's, or -1 for a function result
 * @param source the value in the user's graph, or nothing for a function result
 * @param values the numbered values that stand for it: one as a rule, several for a split constant,
 *     and none for a constant that nothing uses
 */
public record Row(CallPath path, String name, int index, Optional<Value> source, IntList values) {
  /** Identifies a row in every preparation of one graph, by its call path and its name. */
  public record Key(String function, String name) {}

  /** Returns what identifies it. */
  public Key key() {
    return new Key(path.toString(), name);
  }
}
