package dev.settle.jit.deadness;

import dev.settle.jit.deadness.Predicate.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes each {@link Predicate} once, and simplifies exactly as far as TensorFlow does. To simplify
 * further would be sound, but would predict clusters that XLA does not make.
 */
final class Predicates {
  /** The depth of nested simplifications at which TensorFlow gives up. */
  private static final int DEEPEST = 8;

  /**
   * What makes two predicates the same.
   *
   * @param tag what a symbol stands for, or the frame of a recurrence
   */
  private record Structure(Kind kind, List<Predicate> operands, Object tag) {}

  private final Map<Structure, Predicate> made = new HashMap<>();

  /** By id, the negation of a predicate, once it has been needed. */
  private final List<@Nullable Predicate> negations = new ArrayList<>();

  /** Many nodes repeat the AND of another, and this spares them a pass over its operands. */
  private final Map<List<Predicate>, Predicate> conjunctions = new HashMap<>();

  /** Working sets, with two for each depth since simplifications nest. */
  private final PredicateSet[] sets =
      Stream.generate(PredicateSet::new).limit(2 * DEEPEST).toArray(PredicateSet[]::new);

  private final PredicateSet settled = new PredicateSet();
  private final Predicate always = intern(Kind.AND, List.of());
  private final Predicate never = intern(Kind.OR, List.of());

  Predicate constant(boolean value) {
    return value ? always : never;
  }

  /** Returns the symbol for {@code meaning}, which is compared with {@code equals}. */
  Predicate symbol(Object meaning, String text) {
    return intern(new Structure(Kind.SYMBOL, List.of(), meaning), text);
  }

  Predicate recurrence(Predicate start, Predicate step, Frame frame) {
    return intern(new Structure(Kind.RECURRENCE, List.of(start, step), frame), frame.name());
  }

  Predicate and(List<Predicate> operands) {
    Predicate known = conjunctions.get(operands);
    if (known == null) {
      known = combine(Kind.AND, operands, 1);
      conjunctions.put(List.copyOf(operands), known);
    }
    return known;
  }

  /** Returns whether the AND of a predicate alone is that predicate. A few are simplified again. */
  boolean isSettled(Predicate predicate) {
    if (!settled.contains(predicate) && and(List.of(predicate)).equals(predicate)) {
      settled.add(predicate);
    }
    return settled.contains(predicate);
  }

  Predicate or(List<Predicate> operands) {
    return combine(Kind.OR, operands, 1);
  }

  Predicate not(Predicate operand) {
    return negate(operand, 1);
  }

  private Predicate negate(Predicate operand, int depth) {
    Predicate negation = negations.get(operand.id());
    if (negation == null) {
      negation = depth < DEEPEST ? pushNot(operand, depth) : intern(Kind.NOT, List.of(operand));
      negations.set(operand.id(), negation);
    }
    return negation;
  }

  private Predicate pushNot(Predicate operand, int depth) {
    return switch (operand.kind()) {
      case NOT -> operand.operands().get(0);
      case SYMBOL, RECURRENCE -> intern(Kind.NOT, List.of(operand));
      case AND, OR -> {
        List<Predicate> negated = new ArrayList<>();
        for (Predicate part : operand.operands()) {
          negated.add(negate(part, depth + 1));
        }
        yield combine(dual(operand.kind()), negated, depth + 1);
      }
    };
  }

  /** Builds an AND or an OR. The comments here and below speak of an AND; an OR is its mirror. */
  private Predicate combine(Kind kind, List<Predicate> given, int depth) {
    if (depth >= DEEPEST) {
      return intern(kind, given);
    }
    PredicateSet implied = sets[2 * depth].cleared();
    List<Predicate> operands = flatten(kind, given, implied);
    if (operands.size() == 1) {
      return operands.get(0);
    }
    PredicateSet refuted = sets[2 * depth + 1].cleared();
    for (Predicate operand : operands) {
      if (refuted.contains(operand)) {
        return constant(kind == Kind.OR);
      }
      Predicate negation = negate(operand, depth + 1);
      if (negation.kind() == kind && implied.containsAll(negation.operands())) {
        return constant(kind == Kind.OR);
      }
      refuted.add(negation);
    }
    return factor(kind, kind == Kind.AND ? leaveLoops(operands, refuted, depth) : operands, depth);
  }

  /** Replaces each AND by its operands, one level deep, and notes both in {@code seen}. */
  private static List<Predicate> flatten(Kind kind, List<Predicate> given, PredicateSet seen) {
    List<Predicate> operands = new ArrayList<>();
    for (Predicate operand : given) {
      if (!seen.add(operand)) {
        continue;
      }
      if (operand.kind() != kind) {
        operands.add(operand);
        continue;
      }
      for (Predicate part : operand.operands()) {
        if (seen.add(part)) {
          operands.add(part);
        }
      }
    }
    return operands;
  }

  /** A loop that is entered ends at some time, so a recurrence AND NOT its step is its start. */
  private List<Predicate> leaveLoops(List<Predicate> operands, PredicateSet refuted, int depth) {
    PredicateSet ended = sets[2 * depth].cleared();
    List<Predicate> starts = new ArrayList<>();
    for (Predicate operand : operands) {
      if (operand.kind() == Kind.RECURRENCE && refuted.contains(operand.operands().get(1))) {
        ended.add(operand);
        ended.add(negate(operand.operands().get(1), depth + 1));
        starts.add(operand.operands().get(0));
      }
    }
    if (starts.isEmpty()) {
      return operands;
    }
    List<Predicate> rest = without(operands, ended);
    rest.addAll(starts);
    return rest;
  }

  /** Turns {@code (c | a) & (c | b)} into {@code c | (a & b)}. */
  private Predicate factor(Kind kind, List<Predicate> operands, int depth) {
    List<Predicate> common = commonParts(dual(kind), operands, sets[2 * depth]);
    if (common.isEmpty()) {
      return intern(kind, operands);
    }
    PredicateSet isCommon = sets[2 * depth].cleared();
    isCommon.addAll(common);
    List<Predicate> remainders = new ArrayList<>();
    for (Predicate operand : operands) {
      remainders.add(combine(dual(kind), without(operand.operands(), isCommon), depth + 1));
    }
    List<Predicate> outer = new ArrayList<>();
    outer.add(combine(kind, remainders, depth + 1));
    outer.addAll(common);
    return combine(dual(kind), outer, depth + 1);
  }

  /** Returns the parts that all operands have, if all are of one kind. */
  private static List<Predicate> commonParts(
      Kind kind, List<Predicate> operands, PredicateSet parts) {
    for (Predicate operand : operands) {
      if (operand.kind() != kind) {
        return List.of();
      }
    }
    if (operands.isEmpty()) {
      return List.of();
    }
    List<Predicate> common = new ArrayList<>(operands.get(0).operands());
    for (int i = 1; i < operands.size() && !common.isEmpty(); i++) {
      parts.cleared().addAll(operands.get(i).operands());
      common.removeIf(part -> !parts.contains(part));
    }
    return common;
  }

  private static List<Predicate> without(List<Predicate> all, PredicateSet unwanted) {
    List<Predicate> rest = new ArrayList<>(all);
    rest.removeIf(unwanted::contains);
    return rest;
  }

  private static Kind dual(Kind kind) {
    return kind == Kind.AND ? Kind.OR : Kind.AND;
  }

  private Predicate intern(Kind kind, List<Predicate> operands) {
    List<Predicate> sorted = new ArrayList<>(operands);
    sorted.sort(Predicate.BY_AGE);
    return intern(new Structure(kind, List.copyOf(sorted), kind), "");
  }

  private Predicate intern(Structure structure, String label) {
    Predicate predicate = made.get(structure);
    if (predicate == null) {
      predicate =
          new Predicate(
              made.size(), structure.kind(), structure.operands(), label, structure.tag());
      made.put(structure, predicate);
      negations.add(null);
    }
    return predicate;
  }
}
