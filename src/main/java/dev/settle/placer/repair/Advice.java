package dev.settle.placer.repair;

import dev.settle.placer.Cluster;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Edit;
import dev.settle.placer.Journal;
import dev.settle.placer.NodeNames;
import dev.settle.placer.Placement;
import dev.settle.placer.Placer;
import dev.settle.placer.repair.EditAttribution.Claim;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.usage.Purpose;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Replaces the edits that findings suggest with those of the model's {@link Cure}. The Placer
 * suggests an edit when it meets a conflict, before it has seen the later nodes, so that edit may
 * only move the conflict elsewhere.
 */
public final class Advice {
  /** Ends the advice of a warning whose edits the cure does not make. */
  static final String OPTIONAL = " The model is sound without that, so fix leaves it.";

  static final String PARTLY_OPTIONAL =
      " The model is sound without some of that, so fix leaves those.";

  private static final String NO_EDIT_HELPS =
      "No edit to a device or _class ends this. Give the nodes above separate resources, or use"
          + " ops and data types that have kernels for one device type.";

  private final Model model;
  private final NodeNames names;
  private final Cure cure;
  private final EditAttribution shares;

  /** The edits that the warnings suggest which remain after the cure. */
  private final Set<Edit> optional = new HashSet<>();

  /** The {@link #identity} of each error, or warning with no edits, that remains after the cure. */
  private final Set<List<Object>> incurable = new HashSet<>();

  private Advice(Placement placement, Cure cure, List<Edit> edits, List<Diagnostic> remaining) {
    this.model = placement.model();
    this.names = new NodeNames(placement);
    this.cure = cure;
    this.shares = new EditAttribution(model, cure, edits);
    for (Diagnostic finding : remaining) {
      if (finding.isError() || finding.fix().edits().isEmpty()) {
        incurable.add(identity(finding));
      } else {
        optional.addAll(finding.fix().edits());
      }
    }
  }

  /**
   * Returns the findings with the edits that {@code fix} makes, and then a warning for each edit
   * that only a function which the main graph never calls needs. The model is edited meanwhile, and
   * left as it was.
   *
   * @param check gives the findings of a placement
   */
  public static List<Diagnostic> forFindings(
      Placement placement, Function<Placement, List<Diagnostic>> check, Judge judge) {
    List<Diagnostic> findings = check.apply(placement);
    Model model = placement.model();
    if (findings.stream().noneMatch(RemainingErrors::isCurable)
        && !hasSpareConstraints(placement)) {
      return findings;
    }
    Cluster cluster = placement.cluster();
    Journal journal = new Journal(model);
    try {
      Cure cure = Cure.apply(model, cluster, placement.options(), judge, journal);
      List<Edit> edits = journal.entries().stream().map(Journal.Entry::edit).toList();
      List<Diagnostic> remaining =
          edits.isEmpty()
              ? findings
              : check.apply(Placer.placeAsRun(model, cluster, placement.options()));
      return new Advice(placement, cure, edits, remaining).rewrite(findings);
    } finally {
      journal.undo();
    }
  }

  /** Returns whether a function that the placement leaves out has a request or a tie. */
  private static boolean hasSpareConstraints(Placement placement) {
    Set<Body> unplaced = new HashSet<>(placement.model().functions());
    placement.distinctBodies().forEach(placed -> unplaced.remove(placed.body()));
    return unplaced.stream()
        .flatMap(function -> function.nodes().stream())
        .anyMatch(node -> !node.device().isEmpty() || !node.colocations().isEmpty());
  }

  private static List<Object> identity(Diagnostic finding) {
    return List.of(finding.severity(), finding.code(), finding.nodes().stream().findFirst());
  }

  private List<Diagnostic> rewrite(List<Diagnostic> findings) {
    List<Diagnostic> all = new ArrayList<>(findings);
    List<Claim> claims = new ArrayList<>();
    for (Diagnostic finding : findings) {
      claims.add(claim(finding, names.in(finding)));
    }
    for (Diagnostic error : cure.before().errors()) {
      Set<Node> nodes = cure.before().nodesIn(error);
      if (RemainingErrors.isCurable(error) && nodes.stream().anyMatch(shares::isUnclaimed)) {
        all.add(asWarning(error));
        claims.add(shares.claim(nodes, error.fix().edits()));
      }
    }
    List<Set<Edit>> dealt = shares.dealTo(claims);
    return IntStream.range(0, all.size())
        .mapToObj(i -> all.get(i).withFix(fixFor(all.get(i), dealt.get(i))))
        .toList();
  }

  private static Diagnostic asWarning(Diagnostic error) {
    String message = error.message() + " Only a call with soft placement off meets this.";
    return new Diagnostic(
        Severity.WARNING,
        error.code(),
        message,
        error.nodes(),
        error.cause(),
        error.fix(),
        Purpose.SPARE);
  }

  private Claim claim(Diagnostic finding, Set<Node> nodes) {
    boolean isEnded =
        RemainingErrors.isCurable(finding) && !isIncurable(finding) && !isOptional(finding);
    // The cure starts by dropping each dangling tie, and that needs no other edit.
    boolean needsShare = isEnded && finding.code() != Code.DANGLING_COLOCATION;
    return needsShare
        ? shares.claim(nodes, finding.fix().edits())
        : shares.claim(Set.of(), List.of());
  }

  private boolean isIncurable(Diagnostic finding) {
    return incurable.contains(identity(finding));
  }

  private boolean isOptional(Diagnostic finding) {
    List<Edit> suggested = finding.fix().edits();
    return !finding.isError() && !suggested.isEmpty() && optional.containsAll(suggested);
  }

  private Fix fixFor(Diagnostic finding, Set<Edit> share) {
    Fix suggested = finding.fix();
    if (isIncurable(finding)) {
      return suggested.edits().isEmpty() ? suggested : Fix.advice(NO_EDIT_HELPS);
    }
    if (isOptional(finding)) {
      String text = suggested.text() + OPTIONAL;
      return new Fix(text, suggested.edits());
    }
    if (share.isEmpty()) {
      return suggested;
    }
    Set<Edit> edits = new LinkedHashSet<>(share);
    if (!finding.isError()) {
      suggested.edits().stream().filter(optional::contains).forEach(edits::add);
    }
    List<Edit> inOrder = List.copyOf(edits);
    boolean isAsSuggested = edits.equals(Set.copyOf(suggested.edits()));
    String text = isAsSuggested ? suggested.text() : inWords(finding, inOrder);
    return new Fix(edits.size() > share.size() ? text + PARTLY_OPTIONAL : text, inOrder);
  }

  private static String inWords(Diagnostic finding, List<Edit> edits) {
    boolean isCompiled = finding.code() == Code.XLA_REMOTE_VARIABLE;
    return Wording.of(edits) + (isCompiled ? " Or do not compile the call." : "");
  }
}
