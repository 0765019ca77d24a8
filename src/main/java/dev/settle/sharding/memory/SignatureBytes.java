package dev.settle.sharding.memory;

import dev.settle.sharding.program.Program;
import dev.settle.sharding.propagation.Shardings;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/**
 * The bytes of the entry function's arguments and results on each device, as XLA's {@code
 * memory_analysis()} counts them.
 *
 * @param argumentBytes all arguments, used or not
 * @param outputBytes all results, even one that is an argument or that is returned twice. Several
 *     results form a tuple, whose table of pointers counts too.
 * @param aliasBytes the results that are written over donated arguments, which count in both
 */
public record SignatureBytes(long argumentBytes, long outputBytes, long aliasBytes) {
  private static final int POINTER_BYTES = 8;

  /** Measures a program with its shardings. */
  public static SignatureBytes of(Shardings shardings) {
    Program program = shardings.program();
    Sizes sizes = new Sizes(shardings);
    long arguments = program.arguments().collectLong(sizes::local, new LongArrayList()).sum();
    long results = program.results().collectLong(sizes::local, new LongArrayList()).sum();
    int count = program.results().size();
    long table = count > 1 ? (long) POINTER_BYTES * count : 0;
    long aliased =
        Donations.of(program, sizes).stream()
            .mapToLong(donation -> sizes.local(program.results().get(donation.result())))
            .sum();
    return new SignatureBytes(arguments, results + table, aliased);
  }
}
