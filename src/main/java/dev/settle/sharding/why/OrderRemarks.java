package dev.settle.sharding.why;

import dev.settle.sharding.order.Contest;
import dev.settle.sharding.order.OrderDependence;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.propagation.Shardings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a {@link Why} says of the order of ops, for any number of rows of one program. */
public final class OrderRemarks {
  private final OrderDependence dependence;
  private final Map<Row.Key, Contest> contests = new HashMap<>();

  /** Analyses a program that has been propagated in the order of its text. */
  public OrderRemarks(Shardings shardings) {
    dependence = OrderDependence.of(shardings);
    for (Contest contest : dependence.contests()) {
      contest.decided().forEach(row -> contests.putIfAbsent(row.key(), contest));
    }
  }

  Why.Order order(Row row) {
    if (dependence.isProven(row)) {
      return Why.Order.PROVEN;
    }
    return dependence.isCandidate(row) ? Why.Order.POSSIBLE : Why.Order.INDEPENDENT;
  }

  List<String> otherOrders(Row row) {
    return dependence.others(row);
  }

  Optional<Contest> contest(Row row) {
    return Optional.ofNullable(contests.get(row.key()));
  }

  /** Returns the lines on a row. There are none if every order gives it the same sharding. */
  public List<String> of(Row row) {
    return WhyText.onOrder(order(row), otherOrders(row), contest(row));
  }
}
