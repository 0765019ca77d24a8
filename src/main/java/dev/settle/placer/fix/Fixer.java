package dev.settle.placer.fix;

import dev.settle.graph.InputException;
import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Journal;
import dev.settle.placer.Placement;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Check;
import dev.settle.placer.repair.Advice;
import dev.settle.placer.repair.Cure;
import dev.settle.tensorflow.Model;
import java.util.List;

/**
 * Makes a model sound on a cluster, with the fewest edits to {@code device} and {@code _class}.
 *
 * <p>A model is sound if it places with soft placement off in the session and in every function
 * that can run, its compiled calls can run, its object graph asks only for devices that exist, and
 * no {@code _class} dangles. An edit changes one request or drops one tie. The Placer confirms
 * every cure.
 */
public final class Fixer {
  private Fixer() {}

  /**
   * Edits the model in memory, if that can make it sound. {@code ModelWriter} then writes it. Of a
   * SavedModel, this covers only the meta graph that was read.
   *
   * @param options the client and what to make of custom ops; soft placement plays no part
   * @param moves what to move first. Each request takes the first move that matches it.
   * @throws InputException if a move leads to no device of the cluster
   */
  public static Repair fix(Model model, Cluster cluster, PlacerOptions options, List<Move> moves) {
    for (Move move : moves) {
      if (!cluster.has(move.to())) {
        throw new InputException("--map " + move, "the cluster has no " + move.to());
      }
    }
    Journal journal = new Journal(model);
    List<Move> idle = new Mover(model, cluster, options, journal).apply(moves);
    Cure cure = Cure.apply(model, cluster, options, Check::strictErrors, journal);
    List<Diagnostic> incurable = errors(model, cluster, options.withSoft(false));
    Repair repair = new Repair(journal.entries(), incurable, idle, cure.isExhaustive());
    if (!repair.isSound()) {
      journal.undo();
    }
    return repair;
  }

  /** Does as {@link #fix} for the model and for each other meta graph of its file. */
  public static Repairs fixEveryGraph(
      Model model, Cluster cluster, PlacerOptions options, List<Move> moves) {
    return new Repairs(
        model.readEveryGraph().stream()
            .map(graph -> new Repairs.Graph(graph, fix(graph, cluster, options, moves)))
            .toList());
  }

  /**
   * Returns a placement that has errors with the edits that {@link #fix} makes in its findings. The
   * Placer itself suggests only what would end each conflict at the point where it meets it.
   */
  public static Placement advise(Placement placement) {
    if (!placement.hasErrors()) {
      return placement;
    }
    List<Diagnostic> advised =
        Advice.forFindings(placement, Placement::diagnostics, Check::strictErrors);
    return placement.withDiagnostics(advised.subList(0, placement.diagnostics().size()));
  }

  /** The search may leave faults in code that never runs, so {@code check} has the last word. */
  private static List<Diagnostic> errors(Model model, Cluster cluster, PlacerOptions options) {
    return Check.run(model, cluster, options).problems().stream()
        .filter(Diagnostic::isError)
        .toList();
  }
}
