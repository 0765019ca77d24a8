package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.Lattice;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.lattice.sharding.ShardingLattice;
import dev.settle.lattice.sharding.ShardingParser;
import dev.settle.lattice.sharding.Tiling;
import dev.settle.properties.generators.Tilings;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;

class ShardingLatticeTest implements LatticeLaws<Tiling> {
  private static final ShardingLattice LATTICE = ShardingLattice.INSTANCE;

  @Override
  public Lattice<Tiling> lattice() {
    return LATTICE;
  }

  @Override
  public Arbitrary<Tiling> facts() {
    return Tilings.tilings();
  }

  /** Most random pairs conflict, so the few that do not are all tried. */
  @Example
  void joinAndMeetAreTheTightestBoundsOfEveryPair() {
    Set<Tiling> all = new LinkedHashSet<>(List.of(Tiling.NONE, Tiling.CONFLICT));
    for (Axis first : Tilings.parts(Tilings.MESH)) {
      all.add(Tiling.of(Axes.of(first)));
      all.add(Tiling.of(Axes.NONE, Axes.of(first)));
      for (Axis second : Tilings.parts(Tilings.MESH)) {
        all.add(Tiling.of(Axes.of(first, second)));
        all.add(Tiling.of(Axes.of(first), Axes.of(second)));
      }
    }
    for (Tiling a : all) {
      for (Tiling b : all) {
        Tiling join = LATTICE.join(a, b);
        Tiling meet = LATTICE.meet(a, b);
        for (Tiling c : all) {
          assertEquals(
              LATTICE.leq(a, c) && LATTICE.leq(b, c),
              LATTICE.leq(join, c),
              () -> a + " " + b + " " + c);
          assertEquals(
              LATTICE.leq(c, a) && LATTICE.leq(c, b),
              LATTICE.leq(c, meet),
              () -> a + " " + b + " " + c);
        }
      }
    }
  }

  @Law("a greater fact cuts each shard of a lesser one into whole shards")
  void orderMeansRefinement(@ForAll("anyFact") Tiling a, @ForAll("anyFact") Tiling b) {
    Tiling lesser = LATTICE.meet(a, b);
    for (int d = 0; !a.isConflict() && d < a.length(); d++) {
      long ratio = a.axes(d).shards() / lesser.axes(d).shards();
      for (int device = 0; device < Tilings.MESH.devices(); device++) {
        assertEquals(shardOn(device, lesser.axes(d)), shardOn(device, a.axes(d)) / ratio);
      }
    }
  }

  @Law("both notations read back what they print")
  void notationsRoundTrip(@ForAll("anyFact") Tiling a) {
    Sharding sharding = Sharding.closed(Tilings.MESH, List.of(a.axes(0), a.axes(1)));
    for (String text : List.of(sharding.toSdy(), sharding.toString(), sharding.toString(true))) {
      Sharding read = ShardingParser.parseAny(text, name -> Tilings.MESH, () -> Tilings.MESH);
      assertTrue(sharding.equals(read), text);
    }
  }

  /** Returns the number of the shard that a device of the 12 × 2 mesh holds. */
  private static long shardOn(int device, Axes axes) {
    long shard = 0;
    for (Axis axis : axes) {
      int coordinate = axis.name().equals("x") ? device / 2 : device % 2;
      shard =
          shard * axis.size() + coordinate / (axis.fullSize() / axis.nextPreSize()) % axis.size();
    }
    return shard;
  }
}
