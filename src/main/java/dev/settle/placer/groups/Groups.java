package dev.settle.placer.groups;

import dev.settle.graph.algo.UnionFind;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The colocation groups of a work graph: a union-find with TensorFlow's choice of survivor.
 *
 * <p>Beside it stands a forest of the ties that made each group, which explains why any two of its
 * members are together.
 */
public final class Groups {
  /** How a join ended. */
  public enum Outcome {
    JOINED,
    NAMES_CONFLICT,
    NO_COMMON_TYPE
  }

  /** How far a search for a chain of ties goes from each end. */
  private static final int LONGEST_WALK = 32;

  private final WorkGraph graph;
  private final Function<Vertex, Constraint> initial;

  private final UnionFind sets;

  /** The members of each group form a ring. */
  private final int[] nextMember;

  /** By root. It is null while a vertex is alone and unchanged, as most stay. */
  private final @Nullable Constraint[] constraints;

  /** The tie that leads from each vertex towards the root of its tree of ties. */
  private final @Nullable Tie[] ties;

  public Groups(WorkGraph graph, Function<Vertex, Constraint> initial) {
    this.graph = graph;
    this.initial = initial;
    sets = new UnionFind(graph.size());
    nextMember = new int[graph.size()];
    constraints = new Constraint[graph.size()];
    ties = new Tie[graph.size()];
    for (int id = 0; id < nextMember.length; id++) {

      nextMember[id] = id;
    }
  }

  /** Returns the id of the vertex that stands for a group. Any thread may call this. */
  public int root(Vertex vertex) {
    return sets.find(vertex.id);
  }

  public int size(Vertex vertex) {
    return sets.sizeOf(vertex.id);
  }

  /** Returns the members of a vertex's group, in node order. */
  public List<Vertex> members(Vertex vertex) {
    IntArrayList ids = IntArrayList.newListWith(vertex.id);
    for (int id = nextMember[vertex.id]; id != vertex.id; id = nextMember[id]) {
      ids.add(id);
    }
    List<Vertex> members = new ArrayList<>(ids.size());
    ids.sortThis().each(id -> members.add(graph.vertex(id)));
    return members;
  }

  public Constraint constraint(Vertex vertex) {
    int root = root(vertex);
    Constraint constraint = constraints[root];
    return constraint == null ? initial.apply(graph.vertex(root)) : constraint;
  }

  /** Returns the constraint of a group that is about to be joined, and keeps it for that. */
  public Constraint constraintToJoin(Vertex vertex) {
    Constraint constraint = constraint(vertex);
    constrain(vertex, constraint);
    return constraint;
  }

  /** Returns whether a vertex is alone, and needs only what its op and its request say. */
  boolean isPlain(Vertex vertex) {
    return nextMember[vertex.id] == vertex.id && constraints[vertex.id] == null;
  }

  public void constrain(Vertex vertex, Constraint constraint) {
    constraints[root(vertex)] = constraint;
  }

  /** Joins two groups. If only their types conflict, the survivor still takes the merged names. */
  public Outcome join(Vertex x, Vertex y, Tie tie, boolean soft) {
    int rootOfX = root(x);
    int rootOfY = root(y);
    if (rootOfX == rootOfY) {
      return Outcome.JOINED;
    }
    int survivor = sets.survivor(rootOfX, rootOfY);
    int absorbed = survivor == rootOfX ? rootOfY : rootOfX;
    Constraint kept = constraint(graph.vertex(survivor));
    Constraint other = constraint(graph.vertex(absorbed));
    // The first end of a tie is tried first: a user that yielded to it has no witness of its own.
    Constraint first = root(tie.first()) == survivor ? kept : other;
    Constraint second = root(tie.first()) == survivor ? other : kept;
    if (first.absorbs(second)) {
      constraints[survivor] = first;
    } else if (second.absorbs(first) && !first.request().equals(second.request())) {
      constraints[survivor] = second;
    } else {
      Optional<Constraint> named = kept.mergeNames(other, soft, true);
      if (named.isEmpty()) {
        return Outcome.NAMES_CONFLICT;
      }
      Optional<Constraint> merged = named.get().mergeTypes(other);
      constraints[survivor] = merged.orElse(named.get());
      if (merged.isEmpty()) {
        return Outcome.NO_COMMON_TYPE;
      }
    }
    record(tie);
    link(survivor, absorbed);
    return Outcome.JOINED;
  }

  private void link(int survivor, int absorbed) {
    sets.union(survivor, absorbed);
    constraints[absorbed] = null;
    int after = nextMember[survivor];
    nextMember[survivor] = nextMember[absorbed];
    nextMember[absorbed] = after;
  }

  /** Adds a tie to the forest. The smaller tree is first re-rooted at its end of the tie. */
  private void record(Tie tie) {
    int at = size(tie.first()) < size(tie.second()) ? tie.first().id : tie.second().id;
    Tie incoming = tie;
    while (incoming != null) {
      Tie outgoing = ties[at];
      ties[at] = incoming;
      at = outgoing == null ? at : outgoing.other(at).id;
      incoming = outgoing;
    }
  }

  /** Returns the ties from one member of a group to another, unless they are far apart. */
  public Optional<List<Tie>> chain(Vertex from, Vertex to) {
    List<Tie> up = new ArrayList<>();
    List<Tie> down = new ArrayList<>();
    IntArrayList above = climb(from, up);
    IntArrayList below = climb(to, down);
    for (int steps = 0; steps < above.size(); steps++) {
      int meeting = below.indexOf(above.get(steps));
      if (meeting >= 0) {
        List<Tie> chain = new ArrayList<>(up.subList(0, steps));
        Collections.reverse(down.subList(0, meeting));
        chain.addAll(down.subList(0, meeting));
        return Optional.of(chain);
      }
    }
    return Optional.empty();
  }

  private IntArrayList climb(Vertex start, List<Tie> path) {
    IntArrayList visited = IntArrayList.newListWith(start.id);
    Tie tie = ties[start.id];
    while (tie != null && path.size() < LONGEST_WALK) {
      path.add(tie);
      visited.add(tie.other(visited.getLast()).id);
      tie = ties[visited.getLast()];
    }
    return visited;
  }
}
