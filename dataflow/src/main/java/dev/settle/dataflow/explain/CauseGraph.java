package dev.settle.dataflow.explain;

import dev.settle.graph.Value;
import java.util.List;
import org.eclipse.collections.api.list.primitive.IntList;
import org.jspecify.annotations.Nullable;

/**
 * What each fact of a finished solution comes from, over numbered nodes.
 *
 * @param <T> the type of a fact
 */
interface CauseGraph<T> {
  /** Returns the nodes whose causes explain the facts at some nodes of the equations. */
  IntList targets(IntList nodesOfEquations);

  /** Returns the causes of a node's fact, in the order in which a search follows them. */
  List<Cause<T>> causesOf(int node);

  /** Returns the value of a node, or null for a hub or a decision. */
  @Nullable Value valueOf(int node);
}
