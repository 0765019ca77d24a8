package dev.settle.planning.sweep;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.settle.graph.InputException;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardTest {
  @Property(tries = 200, seed = "1")
  void eachRunIsInOneShardWhetherTheyCountFromZeroOrOne(
      @ForAll @IntRange(min = 1, max = 40) int count,
      @ForAll @IntRange(max = 1) int first,
      @ForAll @IntRange(max = 100_000) int run) {
    IntStream indexes = IntStream.range(first, first + count);

    assertEquals(1, indexes.filter(index -> new Shard(index, count).has(run)).count());
  }

  /** With as many methods as shards, dealing in turn would give a shard one method only. */
  @Test
  void aShardGetsEveryMethod() {
    IntStream own = IntStream.range(0, 16).filter(Shard.parse(" 2 / 4 ", "shard")::has);

    assertEquals(4, own.map(run -> run % 4).distinct().count());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "2", "3/2", "0/0", "-1/2", "1/2/3", "1/99999999999"})
  void anythingButAPartOfAWholeIsRefused(String text) {
    assertThrows(InputException.class, () -> Shard.parse(text, "shard"));
  }
}
