package dev.settle.properties.interpreter;

import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The numbers that went into an unknown op, any of which may come out where its type fits. */
final class ValuePool {
  private record Entry(Type type, long number) {}

  private final Random random;
  private final Memory memory;
  private final List<Entry> entries = new ArrayList<>();

  ValuePool(Random random, Memory memory) {
    this.memory = memory;
    this.random = random;
  }

  void add(List<Value> values, List<Long> numbers) {
    for (int i = 0; i < values.size(); i++) {
      entries.add(new Entry(values.get(i).type(), numbers.get(i)));
    }
  }

  void addAll(ValuePool other) {
    entries.addAll(other.entries);
  }

  /** Returns a number for each value: mostly one from the pool, and otherwise a new one. */
  List<Long> draw(List<Value> values) {
    return values.stream().map(this::draw).toList();
  }

  private long draw(Value value) {
    Type type = value.type();
    List<Entry> fitting = entries.stream().filter(entry -> entry.type().equals(type)).toList();
    if (!fitting.isEmpty() && random.nextInt(5) != 0) {
      return fitting.get(random.nextInt(fitting.size())).number();
    }
    return Memory.isPointer(value) ? memory.makeUnseen(value) : anyNumber(random);
  }

  static long anyNumber(Random random) {
    return random.nextInt(3) == 0 ? random.nextLong() : random.nextInt(9) - 3L;
  }
}
