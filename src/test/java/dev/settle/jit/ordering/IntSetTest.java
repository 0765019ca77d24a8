package dev.settle.jit.ordering;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.lattice.Lattice;
import dev.settle.properties.LatticeLaws;
import dev.settle.properties.Law;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

class IntSetTest implements LatticeLaws<IntSet> {
  @Override
  public Lattice<IntSet> lattice() {
    return IntSet.UNION;
  }

  @Override
  public Arbitrary<IntSet> facts() {
    return members().map(IntSetTest::setOf);
  }

  @Provide
  Arbitrary<List<Integer>> members() {
    Arbitrary<Integer> near = Arbitraries.integers().between(0, 300);
    return Arbitraries.oneOf(near, Arbitraries.integers().greaterOrEqual(0)).list().ofMaxSize(20);
  }

  private static IntSet setOf(List<Integer> members) {
    return members.stream().map(IntSet::of).reduce(IntSet.EMPTY, IntSet::union);
  }

  @Law("union and intersection agree with those of a TreeSet")
  void agreesWithATreeSet(@ForAll("members") List<Integer> a, @ForAll("members") List<Integer> b) {
    TreeSet<Integer> all = new TreeSet<>(a);
    all.addAll(b);
    IntSet union = setOf(a).union(setOf(b));
    assertEquals(all.size(), union.size());
    assertEquals(all.stream().limit(25).toList(), Arrays.stream(union.first(25)).boxed().toList());
    int shared = a.stream().filter(b::contains).min(Integer::compare).orElse(IntSet.NONE);
    assertEquals(shared, setOf(a).firstShared(setOf(b)));
  }
}
