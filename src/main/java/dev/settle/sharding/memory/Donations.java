package dev.settle.sharding.memory;

import dev.settle.graph.Attributes;
import dev.settle.sharding.program.Program;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the results that XLA writes into the buffers of donated arguments. */
final class Donations {
  /** JAX pairs an argument with a result itself if it knows the shardings of both. */
  private static final String PAIRED = "tf.aliasing_output";

  /** Otherwise XLA gives the buffer to any result that has its size on a device. */
  private static final String DONOR = "jax.buffer_donor";

  /** An argument and a result of the entry function, by position, that share a buffer. */
  record Donation(int argument, int result) {}

  private Donations() {}

  static List<Donation> of(Program program, Sizes sizes) {
    List<Donation> donations = new ArrayList<>();
    BitSet taken = new BitSet();
    Map<Long, Deque<Integer>> donors = new HashMap<>();
    for (int argument = 0; argument < program.arguments().size(); argument++) {
      Attributes attributes = program.entry().argumentAttributes(argument);
      long bytes = sizes.local(program.arguments().get(argument));
      long paired = attributes.integer(PAIRED).orElse(-1);
      if (paired >= 0 && paired < program.results().size()) {
        int result = (int) paired;
        if (!taken.get(result) && sizes.local(program.results().get(result)) == bytes) {
          taken.set(result);
          donations.add(new Donation(argument, result));
        }
      } else if (attributes.isTrue(DONOR)) {
        donors.computeIfAbsent(bytes, unused -> new ArrayDeque<>()).add(argument);
      }
    }
    for (int result = 0; result < program.results().size(); result++) {
      Deque<Integer> fitting = donors.get(sizes.local(program.results().get(result)));
      if (!taken.get(result) && fitting != null && !fitting.isEmpty()) {
        donations.add(new Donation(fitting.remove(), result));
      }
    }
    return donations;
  }
}
