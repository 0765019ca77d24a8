package dev.settle.dataflow.vertex;

import dev.settle.dataflow.EdgeRole;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.algo.UnionFind;
import java.util.List;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * Divides a graph into procedures. Two vertices are in the same one if a local edge joins them, or
 * if one site calls from, or returns to, both. A procedure has the number of one of its vertices.
 */
final class Procedures {
  private final Snapshot<?, ?> graph;
  private final List<EdgeRole> roles;
  private final int[] procedures;

  /** The place of each vertex among those of its procedure. */
  private final int[] ranks;

  private final int[] sizes;

  /** The edges of each procedure. A call or a return belongs to the caller. */
  final IntGraph edges;

  Procedures(Snapshot<?, ?> graph, List<EdgeRole> roles) {
    this.graph = graph;
    this.roles = roles;
    int size = graph.vertices.size();
    UnionFind together = new UnionFind(size);
    ObjectIntHashMap<Object> firstAtSite = new ObjectIntHashMap<>();
    for (int edge = 0; edge < roles.size(); edge++) {
      int caller = callerEnd(edge);
      int other = isLocal(edge) ? calleeEnd(edge) : firstAtSite.getIfAbsentPut(site(edge), caller);
      together.union(caller, other);
    }
    procedures = new int[size];
    ranks = new int[size];
    sizes = new int[size];
    for (int vertex = 0; vertex < size; vertex++) {
      procedures[vertex] = together.find(vertex);
      ranks[vertex] = sizes[procedures[vertex]]++;
    }
    EdgeList owned = new EdgeList(size);
    for (int edge = 0; edge < roles.size(); edge++) {
      owned.add(of(callerEnd(edge)), edge);
    }
    edges = owned.toGraph();
  }

  int of(int vertex) {
    return procedures[vertex];
  }

  int rank(int vertex) {
    return ranks[vertex];
  }

  int size(int procedure) {
    return sizes[procedure];
  }

  boolean isLocal(int edge) {
    return roles.get(edge) instanceof EdgeRole.Local;
  }

  boolean isReturn(int edge) {
    return roles.get(edge) instanceof EdgeRole.Return;
  }

  /** Returns the site of a call or a return. */
  Object site(int edge) {
    EdgeRole role = roles.get(edge);
    return role instanceof EdgeRole.Call call ? call.site() : ((EdgeRole.Return) role).site();
  }

  /** Returns the target of a return, and the source of any other edge. */
  int callerEnd(int edge) {
    return isReturn(edge) ? graph.targets[edge] : graph.sources[edge];
  }

  /** Returns the source of a return, and the target of any other edge. */
  int calleeEnd(int edge) {
    return isReturn(edge) ? graph.sources[edge] : graph.targets[edge];
  }
}
