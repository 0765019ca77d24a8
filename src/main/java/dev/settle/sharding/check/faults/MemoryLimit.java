package dev.settle.sharding.check.faults;

import dev.settle.lattice.sharding.Sharding;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.sharding.memory.DevicePeak;
import dev.settle.sharding.memory.DevicePeak.Holding;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a peak of memory that a device cannot hold. */
final class MemoryLimit implements Detector {
  private static final int VALUES_SHOWN = 4;

  /** A cure leaves alone the values that take less than this share of the largest. */
  private static final int NEGLIGIBLE = 64;

  /** The order in which dimensions get axes. It decides whether weights or activations move. */
  private enum Order {
    FIRST_TO_LAST,
    LAST_TO_FIRST
  }

  private final long deviceBytes;

  MemoryLimit(long deviceBytes) {
    this.deviceBytes = deviceBytes;
  }

  @Override
  public Code code() {
    return Code.OUT_OF_MEMORY;
  }

  @Override
  public boolean isSlow() {
    return true;
  }

  @Override
  public List<FaultSite> sites(Outcome outcome) {
    long excess = outcome.peak().bytes() - deviceBytes;
    if (excess <= 0) {
      return List.of();
    }
    int largest = outcome.peak().held().stream().mapToInt(Holding::value).findFirst().orElse(0);
    return List.of(new FaultSite(code(), Severity.ERROR, largest, Optional.empty(), excess));
  }

  @Override
  public FaultDescription describe(Outcome outcome, List<FaultSite> fault) {
    DevicePeak peak = outcome.peak();
    Program program = outcome.program();
    String message =
        "The program needs about %s on each device, which has %s. Its arguments and results alone take %s."
            .formatted(
                FaultDescription.size(peak.bytes()),
                FaultDescription.size(deviceBytes),
                FaultDescription.size(peak.leastBytes()));
    FaultDescription account = new FaultDescription(outcome, message);
    peak.op().ifPresent(op -> account.fact(op, valueAt(op, fault), "runs at the peak."));
    Map<List<Object>, List<Holding>> alike = new LinkedHashMap<>();
    for (Holding held : peak.held()) {
      List<Object> key = List.of(program.type(held.value()), outcome.of(held.value()).axes());
      alike.computeIfAbsent(key, unused -> new ArrayList<>()).add(held);
    }
    alike.values().stream()
        .sorted(Comparator.comparingLong(same -> -same.size() * same.get(0).bytes()))
        .limit(VALUES_SHOWN)
        .forEach(same -> account.fact(same.get(0).value(), holding(outcome, same)));
    return account.otherwise(
        "A smaller batch, jax.checkpoint or donate_argnums may lower the peak too.");
  }

  private static int valueAt(OpInstance op, List<FaultSite> fault) {
    return op.resultCount() > 0 ? op.result(0) : fault.get(0).value();
  }

  private static String holding(Outcome outcome, List<Holding> same) {
    int value = same.get(0).value();
    String one =
        "%s, a %s with the sharding %s, takes %s"
            .formatted(
                SourcePositions.located(outcome.program(), value),
                outcome.program().type(value),
                outcome.of(value),
                FaultDescription.size(same.get(0).bytes()));
    if (same.size() == 1) {
      return one + ".";
    }
    return "%s. With %d more like it, that is %s."
        .formatted(one, same.size() - 1, FaultDescription.size(same.size() * same.get(0).bytes()));
  }

  /** Gives the axes that they do not use to the large arguments, the other values, or both. */
  @Override
  public List<List<Change>> cures(Outcome outcome, List<FaultSite> fault) {
    List<List<Change>> leading = cures(outcome, Order.FIRST_TO_LAST);
    List<List<Change>> trailing = cures(outcome, Order.LAST_TO_FIRST);
    List<List<Change>> cures = new ArrayList<>();
    for (int index = 0; index < leading.size(); index++) {
      cures.add(leading.get(index));
      cures.add(trailing.get(index));
    }
    return cures;
  }

  private static List<List<Change>> cures(Outcome outcome, Order order) {
    Program program = outcome.program();
    List<Holding> held = outcome.peak().held();
    long least = held.isEmpty() ? 0 : held.get(0).bytes() / NEGLIGIBLE;
    List<Change> signature = new ArrayList<>();
    List<Change> inner = new ArrayList<>();
    for (Holding one : held) {
      if (one.bytes() >= least) {
        boolean isArgument = program.definer(one.value()).isEmpty();
        (isArgument ? signature : inner).addAll(spread(outcome, one.value(), order));
      }
    }
    for (int result : program.results().toArray()) {
      if (program.annotation(result).isPresent() && outcome.sizes().local(result) >= least) {
        signature.addAll(spread(outcome, result, order));
      }
    }
    List<Change> both = Stream.concat(signature.stream(), inner.stream()).toList();
    return List.of(signature, both, inner, inner.stream().limit(1).toList());
  }

  private static List<Change> spread(Outcome outcome, int value, Order order) {
    Proposals proposals = new Proposals(outcome);
    Sharding sharding = outcome.of(value);
    for (int turn = 0; turn < sharding.rank(); turn++) {
      int dimension = order == Order.FIRST_TO_LAST ? turn : sharding.rank() - 1 - turn;
      sharding = proposals.spread(value, sharding, dimension, outcome.meshOf(value).axes());
    }
    boolean gains = sharding.shards() > outcome.of(value).shards();
    return gains ? proposals.annotate(value, sharding) : List.of();
  }
}
