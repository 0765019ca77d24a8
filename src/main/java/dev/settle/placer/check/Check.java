package dev.settle.placer.check;

import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.repair.Advice;
import dev.settle.tensorflow.Model;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** All that is wrong or slow about a model on a cluster, with one finding for each cause. */
public final class Check {
  private final Placement placement;
  private final List<Diagnostic> problems;
  private final List<Copy> copies;

  private Check(Placement placement) {
    this.placement = placement;
    List<Diagnostic> found =
        new ArrayList<>(Advice.forFindings(placement, Check::findings, Check::strictErrors));
    found.sort(Comparator.comparing(Diagnostic::severity));
    problems = List.copyOf(found);
    copies = Copies.find(CallFrame.allOf(placement));
  }

  private static List<Diagnostic> findings(Placement placement) {
    List<Diagnostic> found =
        placementFindings(placement, CallFrame.allOf(placement), Severity.WARNING);
    found.addAll(Unplaced.find(placement));
    return found;
  }

  /**
   * Places a model and checks it. A function body that cannot be placed is an error, whatever
   * {@link PlacerOptions#bodies} says. Read the model with {@link Model#readLeniently}.
   */
  public static Check run(Model model, Cluster cluster, PlacerOptions options) {
    return new Check(Placer.place(model, cluster, options.withBodies(true)));
  }

  /**
   * Returns the errors of {@link Placer#placeStrictly}, and then those of compiled calls. As soft
   * placement is off, a compiled op may not ask for a device that the cluster lacks either.
   */
  public static List<Diagnostic> strictErrors(Placement placement) {
    return placementFindings(placement, CallFrame.allOf(placement), Severity.ERROR).stream()
        .filter(Diagnostic::isError)
        .toList();
  }

  /**
   * Returns the copies in the main graph and the given bodies. With {@link Placement#bodies}, those
   * of a function count once for each call, and not once for each different placement.
   */
  public static List<Copy> copiesIn(Placement placement, List<PlacedBody> bodies) {
    return Copies.find(CallFrame.among(placement, bodies));
  }

  private static List<Diagnostic> placementFindings(
      Placement placement, List<CallFrame> frames, Severity ifAbsent) {
    Variables variables = new Variables(placement.model().graph(), frames);
    List<Diagnostic> found = new ArrayList<>(placement.diagnostics());
    found.replaceAll(new ArgumentCauses(frames, variables, placement.cluster())::complete);
    List<CompiledCall> calls = CompiledCall.in(frames);
    for (CompiledCall call : calls) {
      found.addAll(new RemoteVariables(call, variables, placement).findings());
    }
    found.addAll(CompiledRequests.find(placement, calls, ifAbsent));
    return found;
  }

  /** Returns the placement that was checked. */
  public Placement placement() {
    return placement;
  }

  /** Returns the errors and then the warnings. */
  public List<Diagnostic> problems() {
    return problems;
  }

  /** Returns the copies, from the largest to the smallest and then those of unknown size. */
  public List<Copy> copies() {
    return copies;
  }

  /** Returns the {@link #problems}, and then a note for each of the {@link #copies}. */
  public List<Diagnostic> diagnostics() {
    List<Diagnostic> all = new ArrayList<>(problems);
    copies.forEach(copy -> all.add(copy.note()));
    return all;
  }

  /** Returns whether any finding is an error. */
  public boolean hasErrors() {
    return !problems.isEmpty() && problems.get(0).isError();
  }
}
