package dev.settle.sharding.explain;

import dev.settle.graph.sharding.Passage;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.explain.Blocker.Kind;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.propagation.Shardings;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Explains why an op leaves a dimension unsharded, although another of the op's tensors is sharded.
 */
final class Refusals {
  /** The major axis that a tensor has for a factor, and whether it fails to divide the factor. */
  private record Offer(int tensor, int factor, Axis axis, Link link, boolean overflows) {}

  private final Shardings shardings;
  private final Provenance provenance;

  Refusals(Shardings shardings, Provenance provenance) {
    this.shardings = shardings;
    this.provenance = provenance;
  }

  /** Returns whether a barrier, if the op is one, lets axes pass to a tensor. */
  static boolean allows(OpInstance op, int tensor) {
    if (op.role() != ShardingRole.BARRIER) {
      return true;
    }
    Passage passage = ShardingRules.barrierPassage(op.op());
    return tensor < op.operandCount() ? passage.backward() : passage.forward();
  }

  /** Returns what stops an axis on its way to a dimension of an op's tensor, if one is near. */
  Optional<Obstacle> at(OpInstance op, int tensor, int dimension) {
    Dimension target = new Dimension(op.tensor(tensor), dimension);
    if (op.rule().isEmpty()) {
      return acrossRuleless(op, tensor, target)
          .map(link -> new Obstacle(Kind.NO_RULE, target, op, link, null));
    }
    ShardingRule rule = op.rule().get();
    for (int factor : rule.factorsOf(tensor, dimension)) {
      List<Offer> offers = offers(op, factor);
      if (!offers.isEmpty()) {
        return diagnose(op, tensor, target, offers);
      }
    }
    return lostInReshape(op, tensor, dimension)
        .map(link -> new Obstacle(Kind.RESHAPE, target, op, link, null));
  }

  private Optional<Obstacle> diagnose(
      OpInstance op, int tensor, Dimension target, List<Offer> offers) {
    Offer offer = offers.get(0);
    Optional<Kind> forbidden = forbidden(op, tensor, target, offer);
    if (forbidden.isPresent()) {
      return Optional.of(new Obstacle(forbidden.get(), target, op, offer.link, null));
    }
    for (Offer other : offers) {
      if (Axes.of(other.axis).commonPrefix(Axes.of(offer.axis)).isEmpty()) {
        return Optional.of(new Obstacle(Kind.CONFLICT, target, op, offer.link, other.link));
      }
    }
    Sharding own = untrimmed(target.value());
    for (int dimension = 0; dimension < own.rank(); dimension++) {
      for (Axis used : own.axes(dimension)) {
        if (offer.axis.prefixBeside(used).isEmpty()) {
          Link rival = provenance.find(target.value(), dimension, used).orElseThrow();
          return Optional.of(new Obstacle(Kind.AXIS_IN_USE, target, op, offer.link, rival));
        }
      }
    }
    return misfit(op, tensor, target, offer)
        .map(kind -> new Obstacle(kind, target, op, offer.link, null));
  }

  /** Finds what the op or the value's annotation forbids, whatever other axes there are. */
  private Optional<Kind> forbidden(OpInstance op, int tensor, Dimension target, Offer offer) {
    Sharding own = untrimmed(target.value());
    if (op.manualAxes().contains(offer.axis.name())) {
      return Optional.of(Kind.MANUAL_AXIS);
    }
    if (!own.dimensions().get(target.index()).open()) {
      return Optional.of(Kind.CLOSED);
    }
    if (!allows(op, tensor)) {
      return Optional.of(Kind.BARRIER);
    }
    if (op.rule().orElseThrow().factor(offer.factor).blocked()) {
      return Optional.of(Kind.BLOCKED_FACTOR);
    }
    if (meshes(op) > 1) {
      return Optional.of(Kind.OTHER_MESH);
    }
    boolean barred =
        Stream.concat(own.replicated().stream(), own.unreduced().stream())
            .anyMatch(axis -> offer.axis.prefixBeside(axis).isEmpty());
    return barred ? Optional.of(Kind.BARRED_AXIS) : Optional.empty();
  }

  /**
   * Finds why an axis does not fit. There is no reason here if an elementwise op's operand waits
   * for its result, since the result has the obstacle.
   */
  private static Optional<Kind> misfit(OpInstance op, int tensor, Dimension target, Offer offer) {
    ShardingRule rule = op.rule().orElseThrow();
    int[] factors = rule.factorsOf(tensor, target.index());
    boolean isLast = factors[factors.length - 1] == offer.factor;
    long size = rule.factor(offer.factor).size();
    if (offer.overflows || (!isLast && fittingPart(size, offer.axis) == 1)) {
      return Optional.of(Kind.NOT_DIVISIBLE);
    }
    if (factors[0] != offer.factor) {
      return Optional.of(Kind.RESHAPE);
    }
    return op.entersRegion() ? Optional.of(Kind.TOO_LATE) : Optional.empty();
  }

  private List<Offer> offers(OpInstance op, int factor) {
    List<Offer> offers = new ArrayList<>();
    for (int tensor = 0; tensor < op.tensorCount(); tensor++) {
      offer(op, tensor, factor).ifPresent(offers::add);
    }
    return offers;
  }

  /** Deals a dimension's axes to its factors, major first, until it comes to the one asked for. */
  private Optional<Offer> offer(OpInstance op, int tensor, int wanted) {
    ShardingRule rule = op.rule().orElseThrow();
    int dimension = rule.dimensionOf(tensor, wanted);
    if (dimension < 0 || untrimmed(op.tensor(tensor)).axes(dimension).isEmpty()) {
      return Optional.empty();
    }
    int value = op.tensor(tensor);
    int[] factors = rule.factorsOf(tensor, dimension);
    int position = 0;
    long room = rule.factor(factors[0]).size();
    for (Axis whole : untrimmed(value).axes(dimension)) {
      Axis axis = whole;
      while (axis.size() > 1) {
        boolean isLast = position == factors.length - 1;
        int taken = isLast ? axis.size() : fittingPart(room, axis);
        boolean overflows = taken == 1 && room > 1;
        if (overflows || factors[position] == wanted) {
          Link link = provenance.find(value, dimension, whole).orElseThrow();
          return Optional.of(new Offer(tensor, wanted, axis, link, overflows));
        }
        axis = axis.minor(taken);
        room /= taken;
        if (room == 1 && !isLast) {
          room = rule.factor(factors[++position]).size();
        }
      }
    }
    return Optional.empty();
  }

  /** Finds an axis on a factor of a reshape's other side, where the two sides share no factors. */
  private Optional<Link> lostInReshape(OpInstance op, int tensor, int dimension) {
    ShardingRule rule = op.rule().orElseThrow();
    if (op.role() != ShardingRole.RESHAPE) {
      return Optional.empty();
    }
    int other = 1 - tensor;
    boolean isCutOff =
        IntStream.of(rule.factorsOf(tensor, dimension))
            .anyMatch(f -> rule.factor(f).size() > 1 && rule.dimensionOf(other, f) < 0);
    return IntStream.range(0, isCutOff ? rule.factorCount() : 0)
        .filter(factor -> rule.dimensionOf(tensor, factor) < 0)
        .mapToObj(factor -> offer(op, other, factor))
        .flatMap(Optional::stream)
        .map(Offer::link)
        .findFirst();
  }

  /** With no rule to pair dimensions, one of the same size on the op's other side is the guess. */
  private Optional<Link> acrossRuleless(OpInstance op, int tensor, Dimension target) {
    boolean isOperand = tensor < op.operandCount();
    long size = target.size(shardings.program());
    int end = isOperand ? op.tensorCount() : op.operandCount();
    for (int other = isOperand ? op.operandCount() : 0; other < end; other++) {
      int value = op.tensor(other);
      Sharding theirs = untrimmed(value);
      boolean sameRank = theirs.rank() == untrimmed(target.value()).rank();
      for (int dimension = 0; dimension < theirs.rank(); dimension++) {
        if (!theirs.axes(dimension).isEmpty()
            && (!sameRank || dimension == target.index())
            && shardings.program().shape(value).get(dimension) == size) {
          return provenance.find(value, dimension, theirs.axes(dimension).get(0));
        }
      }
    }
    return Optional.empty();
  }

  /** Returns the size of the largest leading part of an axis that divides {@code size}. */
  private static int fittingPart(long size, Axis axis) {
    return BigInteger.valueOf(size).gcd(BigInteger.valueOf(axis.size())).intValue();
  }

  private long meshes(OpInstance op) {
    return IntStream.range(0, op.tensorCount())
        .mapToObj(tensor -> shardings.of(op.tensor(tensor)).mesh())
        .filter(mesh -> !mesh.isEmpty())
        .map(Mesh::name)
        .distinct()
        .count();
  }

  private Sharding untrimmed(int value) {
    return provenance.beforeTrim(value).orElseGet(() -> shardings.of(value));
  }
}
