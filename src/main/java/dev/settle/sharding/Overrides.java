package dev.settle.sharding;

import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.sharding.Annotations;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.CallPath;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.source.ValueLookup;
import dev.settle.sharding.source.ValueNames;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns the shardings that a user typed into annotations of rows. */
final class Overrides {
  private Overrides() {}

  static Map<Row.Key, Sharding> resolve(
      Program program, Annotations annotations, Map<String, String> typed) {
    ValueLookup lookup = new ValueLookup(program);
    Map<Row.Key, Sharding> resolved = new LinkedHashMap<>();
    typed.forEach(
        (name, text) -> {
          for (Row row : lookup.findAll(name)) {
            try {
              if (resolved.put(row.key(), read(text, row, program, annotations)) != null) {
                throw new IllegalArgumentException(ValueNames.described(row) + " is set twice");
              }
            } catch (IllegalArgumentException e) {
              throw new InputException(
                  "cannot set " + name + " to " + text, String.valueOf(e.getMessage()), e);
            }
          }
        });
    return resolved;
  }

  private static Sharding read(String text, Row row, Program program, Annotations annotations) {
    if (row.values().isEmpty()) {
      throw new IllegalArgumentException("nothing uses this value, so it is removed");
    }
    int value = row.values().getFirst();
    Type type = row.source().map(Value::type).orElse(program.type(value));
    Sharding sharding = annotations.parse(text, type);
    Set<String> manual = manualAxesAround(row, annotations);
    for (Axes axes : sharding.axes()) {
      for (Axis axis : axes) {
        if (manual.contains(axis.name())) {
          throw new IllegalArgumentException(
              "the value is in a shard_map, which has already cut it along " + axis.toSdy());
        }
      }
    }
    return sharding;
  }

  private static Set<String> manualAxesAround(Row row, Annotations annotations) {
    Set<String> manual = new HashSet<>();
    Optional<Op> holder = row.source().flatMap(Overrides::holderOf);
    for (Optional<CallPath> path = Optional.of(row.path());
        path.isPresent();
        path = path.get().caller()) {
      for (; holder.isPresent(); holder = holder.get().parent()) {
        manual.addAll(annotations.manualAxes(holder.get()));
      }
      holder = path.get().call();
    }
    return manual;
  }

  private static Optional<Op> holderOf(Value value) {
    return value instanceof Value.Argument ? Optional.of(value.owner()) : value.owner().parent();
  }
}
