package dev.settle.sharding.check.faults;

import dev.settle.io.ByteSizes;
import dev.settle.io.Plurals;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.explain.Blocker;
import dev.settle.sharding.explain.Link;
import dev.settle.sharding.order.Contest;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.ValueNames;
import dev.settle.sharding.support.Saturating;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The text of a finding: what is wrong, the facts that lead to it, and what else may help. */
public final class FaultDescription {
  /** One sentence about a numbered value or, if {@code op} is there, about the op that has it. */
  public record Fact(int value, Optional<OpInstance> op, String text) {}

  private static final int MOST_FACTS = 8;

  private final Outcome outcome;
  private final String message;
  private final Set<Fact> facts = new LinkedHashSet<>();
  private String otherwise = "";

  FaultDescription(Outcome outcome, String message) {
    this.outcome = outcome;
    this.message = message;
  }

  /** Returns what is wrong. */
  public String message() {
    return message;
  }

  /** Returns the facts. The first is about the place to show the finding at. */
  public List<Fact> facts() {
    return facts.stream().limit(MOST_FACTS).toList();
  }

  /** Returns advice that no trial can judge, or an empty string. */
  public String otherwise() {
    return otherwise;
  }

  FaultDescription otherwise(String advice) {
    otherwise = advice;
    return this;
  }

  FaultDescription fact(int value, String text) {
    facts.add(new Fact(value, Optional.empty(), text));
    return this;
  }

  /** Adds a fact about an op, with the op's name and place before the predicate. */
  FaultDescription fact(OpInstance op, int value, String predicate) {
    String text = ValueNames.of(op) + SourcePositions.of(op) + " " + predicate;
    facts.add(new Fact(value, Optional.of(op), text));
    return this;
  }

  /** Adds the annotation that each axis of a value comes from. */
  FaultDescription origins(int value) {
    Map<Integer, Set<String>> axes = new LinkedHashMap<>();
    for (Link link : outcome.explainer().links(value)) {
      int origin = outcome.program().annotationSource(link.origin().value());
      axes.computeIfAbsent(origin, unused -> new LinkedHashSet<>()).add(link.axis().name());
    }
    axes.forEach((origin, names) -> fact(origin, originOf(value, origin, names)));
    return this;
  }

  private String originOf(int value, int origin, Set<String> axes) {
    Program program = outcome.program();
    Sharding asked = program.annotation(origin).orElse(outcome.of(origin));
    String annotated = SourcePositions.located(program, origin) + " is annotated " + asked;
    return origin == value
        ? annotated + "."
        : "%s, which gives %s to %s."
            .formatted(annotated, String.join(" and ", axes), ValueNames.described(program, value));
  }

  /** Adds that the order of ops decides a value. */
  FaultDescription contest(Contest contest) {
    String where = SourcePositions.of(outcome.program(), contest.value()).toString();
    return fact(contest.value(), contest.sentence() + ". It is" + where + ".");
  }

  /** Adds what keeps each whole dimension of a value from being sharded. */
  FaultDescription blockers(int value) {
    for (Blocker blocker : outcome.explainer().blockers(value)) {
      String line = blocker.source().line().map(at -> " (" + at + ")").orElse("");
      String text = "Dimension " + blocker.dimension() + ": " + blocker.sentence() + line + ".";
      facts.add(new Fact(blocker.value(), blocker.op(), text));
    }
    return this;
  }

  /** Returns a sentence on the sites after the first, or an empty string if there is one. */
  static String others(List<FaultSite> fault, String noun) {
    if (fault.size() == 1) {
      return "";
    }
    return " The same holds for %s, with %s in all."
        .formatted(Plurals.count(fault.size() - 1, "more " + noun), size(bytes(fault)));
  }

  /** Returns what some sites waste together. */
  public static long bytes(List<FaultSite> sites) {
    return sites.stream().mapToLong(FaultSite::bytes).reduce(0, Saturating::add);
  }

  static String size(long bytes) {
    return ByteSizes.describe(bytes);
  }
}
