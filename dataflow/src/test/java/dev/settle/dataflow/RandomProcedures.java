package dev.settle.dataflow;

import dev.settle.lattice.Bits;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import org.jgrapht.Graph;
import org.jgrapht.graph.DirectedPseudograph;

/** A seeded graph of procedures whose vertices set, clear and copy bits. It can edit itself. */
final class RandomProcedures {
  static final int PROCEDURES = 4;
  static final int BITS = 3;
  private static final int LENGTH = 5;

  record Vertex(int procedure, int number) {}

  record Edge(int number, EdgeRole role, boolean skipsEffect) {}

  private enum Kind {
    SET,
    CLEAR,
    COPY
  }

  private record Effect(Kind kind, int from, int to) {}

  final Graph<Vertex, Edge> graph = new DirectedPseudograph<>(null, null, false);
  private final Map<Vertex, Effect> effects = new HashMap<>();
  private final Random random;
  private final boolean recursive;
  private int numbers;

  RandomProcedures(long seed, boolean recursive) {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.recursive = recursive;
    for (int procedure = 0; procedure < PROCEDURES; procedure++) {
      Vertex last = addVertex(procedure);
      for (int i = 1; i < LENGTH; i++) {
        Vertex next = addVertex(procedure);
        connect(last, next, EdgeRole.LOCAL);
        last = next;
      }
    }
    for (int i = 0; i < 6; i++) {
      addCall();
      addJump();
    }
  }

  private Vertex addVertex(int procedure) {
    Vertex vertex = new Vertex(procedure, numbers++);
    graph.addVertex(vertex);
    reroll(vertex);
    return vertex;
  }

  private void reroll(Vertex vertex) {
    Kind kind = pick(List.of(Kind.SET, Kind.CLEAR, Kind.CLEAR, Kind.COPY, Kind.COPY));
    effects.put(vertex, new Effect(kind, random.nextInt(BITS), random.nextInt(BITS)));
  }

  private void connect(Vertex from, Vertex to, EdgeRole role) {
    graph.addEdge(from, to, new Edge(numbers++, role, random.nextInt(5) == 0));
  }

  private void addJump() {
    int procedure = random.nextInt(PROCEDURES);
    connect(in(procedure), in(procedure), EdgeRole.LOCAL);
  }

  private void addCall() {
    int caller = random.nextInt(PROCEDURES - 1);
    int callee = random.nextInt(recursive ? 0 : caller + 1, PROCEDURES);
    int site = numbers++;
    connect(in(caller), in(callee), new EdgeRole.Call(site));
    connect(in(callee), in(caller), new EdgeRole.Return(site));
  }

  private Vertex in(int procedure) {
    return pick(graph.vertexSet().stream().filter(v -> v.procedure() == procedure).toList());
  }

  private <X> X pick(List<X> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Makes one edit, and returns the vertices whose function it changed. */
  Set<Vertex> edit() {
    Vertex vertex = in(random.nextInt(PROCEDURES));
    switch (random.nextInt(7)) {
      case 0 -> graph.removeEdge(pick(new ArrayList<>(graph.edgeSet())));
      case 1 -> addCall();
      case 2 -> addJump();
      case 3 -> connect(addVertex(vertex.procedure()), vertex, EdgeRole.LOCAL);
      case 4 -> {
        addVertex(vertex.procedure());
        graph.removeVertex(vertex);
      }
      default -> {
        reroll(vertex);
        return Set.of(vertex);
      }
    }
    return Set.of();
  }

  /** Runs a vertex. One that sets a bit only does so if it is among the sources. */
  Bits run(Vertex vertex, Bits bits, Predicate<Vertex> sources) {
    Effect effect = effects.get(vertex);
    boolean isSet =
        switch (effect.kind()) {
          case SET -> sources.test(vertex);
          case CLEAR -> false;
          case COPY -> bits.contains(effect.from());
        };
    return isSet ? bits.union(Bits.of(effect.to())) : bits.without(Bits.of(effect.to()));
  }

  GraphAnalysis<Vertex, Edge, Bits> analysis(
      Direction direction, Lattice<Bits> lattice, Predicate<Vertex> sources) {
    return analysis(direction, lattice, (vertex, bits, others) -> run(vertex, bits, sources));
  }

  static GraphAnalysis<Vertex, Edge, Bits> analysis(
      Direction direction,
      Lattice<Bits> lattice,
      GraphAnalysis.VertexTransfer<Vertex, Bits> transfer) {
    boolean forward = direction == Direction.FORWARD;
    GraphAnalysis<Vertex, Edge, Bits> plain =
        forward
            ? GraphAnalysis.forward("bits", lattice, transfer)
            : GraphAnalysis.backward("bits", lattice, transfer);
    return plain
        .along((edge, before, after) -> edge.skipsEffect() == forward ? before : after)
        .matchingCalls(Edge::role);
  }
}
