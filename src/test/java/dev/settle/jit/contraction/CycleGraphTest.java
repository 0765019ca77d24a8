package dev.settle.jit.contraction;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The shortcuts for long lists change no rank and no list, compared with the plain method. */
class CycleGraphTest {
  private static final int SIZE = 120;
  private static final int EDGES = 600;

  @Test
  void keepsTheRanksAndListsOfThePlainMethod() {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      CycleGraph graph = new CycleGraph(SIZE, EDGES);
      Plain plain = new Plain();
      for (int i = random.nextInt(EDGES * 2 / 3); i < EDGES; i++) {
        int from = end(random);
        int to = end(random);
        assertEquals(plain.insert(from, to), graph.insert(from, to));
      }
      assertSame(plain, graph);
      for (int i = 0; i < EDGES; i++) {
        int from = random.nextInt(SIZE);
        List<Integer> successors = plain.out.get(from);
        if (!successors.isEmpty()) {
          contract(plain, graph, from, successors.get(random.nextInt(successors.size())));
        }
      }
      assertSame(plain, graph);
    }
  }

  /** A few vertices get long lists. */
  private static int end(Random random) {
    return random.nextInt(3) == 0 ? 30 * random.nextInt(4) : random.nextInt(SIZE);
  }

  private static void contract(Plain plain, CycleGraph graph, int from, int to) {
    int survivor = plain.contract(from, to);
    assertEquals(survivor < 0, graph.wouldCloseCycle(from, to));
    if (survivor >= 0) {
      assertEquals(survivor, graph.contract(from, to));
      return;
    }
    int[] path = graph.detour(from, to);
    assertTrue(path.length > 2 && path[0] == from && path[path.length - 1] == to);
    for (int i = 1; i < path.length; i++) {
      assertTrue(plain.out.get(path[i - 1]).contains(path[i]));
    }
    graph.moveLast(from, to);
  }

  private static void assertSame(Plain plain, CycleGraph graph) {
    int[] byRank = graph.verticesByRank();
    for (int vertex = 0; vertex < SIZE; vertex++) {
      assertEquals(vertex, byRank[plain.ranks[vertex]]);
      assertArrayEquals(toArray(plain.out.get(vertex)), graph.successors(vertex));
      assertArrayEquals(toArray(plain.in.get(vertex)), graph.predecessors(vertex));
    }
  }

  private static int[] toArray(List<Integer> list) {
    return list.stream().mapToInt(Integer::intValue).toArray();
  }

  /** The method as it is specified, with no thought for speed. */
  private static final class Plain {
    final int[] ranks = IntStream.range(0, SIZE).toArray();
    final List<List<Integer>> out = lists();
    final List<List<Integer>> in = lists();

    private static List<List<Integer>> lists() {
      return IntStream.range(0, SIZE).<List<Integer>>mapToObj(i -> new ArrayList<>()).toList();
    }

    boolean insert(int from, int to) {
      if (reached(out, to, vertex -> true).contains(from)) {
        return false;
      }
      if (!out.get(from).contains(to)) {
        out.get(from).add(to);
        in.get(to).add(from);
      }
      if (ranks[from] > ranks[to]) {
        List<Integer> moved = reached(in, from, vertex -> ranks[vertex] > ranks[to]);
        moved.addAll(reached(out, to, vertex -> ranks[vertex] < ranks[from]));
        int[] dealt = moved.stream().mapToInt(vertex -> ranks[vertex]).sorted().toArray();
        for (int i = 0; i < dealt.length; i++) {
          ranks[moved.get(i)] = dealt[i];
        }
      }
      return true;
    }

    int contract(int from, int to) {
      remove(out.get(from), to);
      remove(in.get(to), from);
      if (reached(out, from, vertex -> true).contains(to)) {
        insert(from, to);
        return -1;
      }
      int survivor = degree(to) > degree(from) ? to : from;
      int other = from + to - survivor;
      List<Integer> successors = List.copyOf(out.get(other));
      List<Integer> predecessors = List.copyOf(in.get(other));
      out.get(other).clear();
      in.get(other).clear();
      successors.forEach(vertex -> remove(in.get(vertex), other));
      predecessors.forEach(vertex -> remove(out.get(vertex), other));
      successors.forEach(vertex -> insert(survivor, vertex));
      predecessors.forEach(vertex -> insert(vertex, survivor));
      return survivor;
    }

    private int degree(int vertex) {
      return out.get(vertex).size() + in.get(vertex).size();
    }

    private static void remove(List<Integer> list, int vertex) {
      list.set(list.indexOf(vertex), list.get(list.size() - 1));
      list.remove(list.size() - 1);
    }

    private List<Integer> reached(List<List<Integer>> lists, int start, IntPredicate through) {
      List<Integer> found = new ArrayList<>(List.of(start));
      boolean[] isFound = new boolean[SIZE];
      for (int i = 0; i < found.size(); i++) {
        for (int next : lists.get(found.get(i))) {
          if (!isFound[next] && through.test(next)) {
            isFound[next] = true;
            found.add(next);
          }
        }
      }
      found.sort(Comparator.comparingInt(vertex -> ranks[vertex]));
      return found;
    }
  }
}
