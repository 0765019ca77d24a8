package dev.settle.sharding.order;

import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.explain.Link;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.source.Source;
import dev.settle.sharding.source.ValueNames;
import java.util.List;
import java.util.Optional;

/**
 * A place where annotations compete, and the order of ops picks the winner. It is proven: Settle
 * has propagated the program in an order that gives {@code other}.
 *
 * @param value the numbered value at which the two orders part
 * @param row that value's row
 * @param sharding what it gets from the text as it is written
 * @param other what it gets in another order
 * @param winner how it gets an axis that only {@code sharding} has, if there is one
 * @param loser how it would get an axis that only {@code other} has, if there is one
 * @param decided all the connected rows that depend on the order, with {@code row} among them
 */
public record Contest(
    int value,
    Row row,
    Sharding sharding,
    Sharding other,
    Optional<Link> winner,
    Optional<Link> loser,
    List<Row> decided) {
  /** Copies the list. */
  public Contest {
    decided = List.copyOf(decided);
  }

  /** Returns where the value is in the user's code. */
  public Source source() {
    return ValueNames.source(row);
  }

  /** Returns a sentence that names the value, both outcomes and the annotations behind them. */
  public String sentence() {
    return "%s is %s%s, but %s%s if independent ops are written in another order"
        .formatted(ValueNames.described(row), sharding, from(winner), other, from(loser));
  }

  private static String from(Optional<Link> link) {
    return link.map(last -> " with " + last.axis() + " from " + last.origin().valueName())
        .orElse("");
  }
}
