package dev.settle.placer.check;

import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.PlacedCalls;
import dev.settle.placer.Placement;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.repair.Advice;
import dev.settle.tensorflow.Model;
import java.util.ArrayList;
import java.util.List;

/** All that is wrong or slow about a model on a cluster, with one finding for each cause. */
public final class Check {
  private final Placement placement;
  private final List<Diagnostic> problems;
  private final List<Copy> copies;

  private Check(Placement placement) {
    this.placement = placement;
    problems =
        Advice.forFindings(placement, Check::findings, Check::strictErrors).stream()
            .map(finding -> Finding.marked(this, finding))
            .sorted(Finding.ORDER)
            .toList();
    copies = copiesIn(PlacedCalls.of(placement));
  }

  /**
   * Places a model and checks it. There is an error if a Session with these options fails to load
   * the model or to run one of its signatures, or any node if it has none. {@link
   * PlacerOptions#bodies} plays no part. Read the model with {@link Model#readLeniently}.
   */
  public static Check run(Model model, Cluster cluster, PlacerOptions options) {
    return new Check(Placer.placeAsRun(model, cluster, options));
  }

  /** Checks every meta graph of the model's file, in file order. A GraphDef gives one check. */
  public static List<Check> runOnEveryGraph(Model model, Cluster cluster, PlacerOptions options) {
    return model.readEveryGraph().stream().map(graph -> run(graph, cluster, options)).toList();
  }

  /**
   * Returns the errors of {@link Placer#placeStrictly}, and then those of compiled calls and of the
   * whole model. As soft placement is off, a compiled op may not have a request that cannot be met.
   */
  public static List<Diagnostic> strictErrors(Placement placement) {
    List<Diagnostic> found = placementFindings(placement);
    for (Diagnostic finding : compiledCallFindings(placement, Severity.ERROR)) {
      found.add(finding.code().isBeyondEdits() ? failingIfRun(finding, placement) : finding);
    }
    return found.stream().filter(Diagnostic::isError).toList();
  }

  /** Returns the copies in the bodies of a call graph, in the order of {@link #copies}. */
  public static List<Copy> copiesIn(PlacedCalls graph) {
    return Copies.find(CallFrame.allOf(graph));
  }

  private static List<Diagnostic> findings(Placement placement) {
    List<Diagnostic> found = placementFindings(placement);
    for (Diagnostic finding : compiledCallFindings(placement, Severity.WARNING)) {
      found.add(failingIfRun(finding, placement));
    }
    found.addAll(Unplaced.find(placement));
    return found;
  }

  private static List<Diagnostic> placementFindings(Placement placement) {
    List<CallFrame> frames = CallFrame.allOf(placement);
    ArgumentCauses causes = new ArgumentCauses(frames, new Variables(frames), placement.cluster());
    List<Diagnostic> found = new ArrayList<>(Compatibility.find(placement));
    placement.diagnostics().forEach(finding -> found.add(causes.complete(finding)));
    found.addAll(EntryPoints.find(placement.model()));
    return found;
  }

  private static List<Diagnostic> compiledCallFindings(Placement placement, Severity ifIgnored) {
    List<CallFrame> frames = CallFrame.allOf(placement);
    List<CompiledCall> calls = CompiledCall.in(frames);
    Variables variables = new Variables(frames);
    List<Diagnostic> found = new ArrayList<>(UncompilableOps.find(placement.model(), calls));
    found.addAll(ModulePlatforms.find(placement));
    for (CompiledCall call : calls) {
      found.addAll(new RemoteVariables(call, variables, placement).findings());
    }
    found.addAll(CompiledRequests.find(placement, calls, ifIgnored));
    return found;
  }

  /** XLA compiles a call only when it first runs. */
  private static Diagnostic failingIfRun(Diagnostic finding, Placement placement) {
    return placement.usage().isRun(finding.purpose())
        ? finding
        : finding.withSeverity(Severity.WARNING);
  }

  /** Returns the placement that was checked. */
  public Placement placement() {
    return placement;
  }

  /** Returns the errors and then the warnings, each with what concerns a request first. */
  public List<Diagnostic> problems() {
    return problems;
  }

  /**
   * Returns the copies: first those made for a request, and last those for checkpoints. Those of
   * one purpose go from the largest to the smallest, by their bytes in all calls, and then those of
   * unknown size follow.
   */
  public List<Copy> copies() {
    return copies;
  }

  /**
   * Returns the {@link #problems} and a note for each of the {@link #copies}. Errors come first,
   * then what concerns a request, and last what concerns only saving and restoring.
   */
  public List<Diagnostic> diagnostics() {
    return diagnostics(copies.size());
  }

  /** Does as {@link #diagnostics()}, but has notes only on the first few copies. */
  public List<Diagnostic> diagnostics(int mostNotes) {
    List<Diagnostic> all = new ArrayList<>(problems);
    all.addAll(notes(mostNotes));
    all.sort(Finding.ORDER);
    return all;
  }

  /** Returns the notes on the first few copies. */
  List<Diagnostic> notes(int count) {
    return copies.stream().limit(count).map(copy -> Finding.marked(this, copy.note())).toList();
  }

  /** Returns whether any finding is an error. */
  public boolean hasErrors() {
    return !problems.isEmpty() && problems.get(0).isError();
  }
}
