package dev.settle.sharding.cost;

import dev.settle.sharding.propagation.Shardings;
import java.util.List;

final class Partitioner {
  Partitioner(Shardings shardings) {}

  List<Collective> run() {
    throw new UnsupportedOperationException();
  }
}
