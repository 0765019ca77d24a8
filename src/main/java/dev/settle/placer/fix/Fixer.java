package dev.settle.placer.fix;

import dev.settle.graph.InputException;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.placer.Edit;
import dev.settle.placer.Journal;
import dev.settle.placer.PlacerOptions;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SavedObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes a model sound on a cluster, with the fewest edits to {@code device} and {@code _class}.
 *
 * <p>A model is sound if it places with soft placement off in the session and in every function,
 * its compiled calls can run, its object graph asks only for devices that exist, and no {@code
 * _class} dangles. An edit changes one request or drops one tie. The Placer confirms every cure.
 */
public final class Fixer {
  /** Curing one error can reveal another, as in the body of a call. */
  private static final int MOST_PASSES = 8;

  private final Model model;
  private final Cluster cluster;
  private final PlacerOptions options;
  private final TargetDevices targets;
  private final Journal journal;
  private final Set<Move> usedMoves = new HashSet<>();
  private boolean isExhaustive = true;

  private Fixer(Model model, Cluster cluster, PlacerOptions options) {
    this.model = model;
    this.cluster = cluster;
    this.options = options;
    targets = new TargetDevices(cluster);
    journal = new Journal(model);
  }

  /**
   * Edits the model in memory, if that can make it sound. {@code ModelWriter} then writes it.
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
    return new Fixer(model, cluster, options).run(moves);
  }

  private Repair run(List<Move> moves) {
    move(moves);
    dropDanglingTies();
    RemainingErrors remaining = cure();
    new ObjectGraphRepair(model, journal, targets, remaining).repair();
    List<Move> idle = moves.stream().filter(move -> !usedMoves.contains(move)).toList();
    Repair repair = new Repair(journal.entries(), remaining.errors(), idle, isExhaustive);
    if (!repair.isSound()) {
      journal.undo();
    }
    return repair;
  }

  private Stream<Node> nodes() {
    return model.bodies().stream().map(Body::nodes).flatMap(List::stream);
  }

  private void move(List<Move> moves) {
    if (moves.isEmpty()) {
      return;
    }
    Map<String, Optional<String>> known = new HashMap<>();
    nodes()
        .forEach(
            node ->
                known
                    .computeIfAbsent(node.device(), request -> moved(request, moves))
                    .ifPresent(request -> journal.setDevice(node, request)));
    for (SavedObject object : model.savedObjects()) {
      moved(object.device(), moves).ifPresent(request -> journal.setDevice(object, request));
    }
  }

  private Optional<String> moved(String request, List<Move> moves) {
    DeviceName name = ParsedRequest.of(request).name();
    for (Move move : moves) {
      Optional<DeviceName> target = move.apply(name);
      if (target.isPresent()) {
        usedMoves.add(move);
        return target
            .filter(other -> !other.equals(name))
            .map(this::withinCluster)
            .map(DeviceName::toString);
      }
    }
    return Optional.empty();
  }

  /** A moved request is already edited, so dropping the fields that no device matches is free. */
  private DeviceName withinCluster(DeviceName request) {
    return cluster.has(request) ? request : TargetDevices.narrow(request, targets.nearest(request));
  }

  private void dropDanglingTies() {
    nodes()
        .forEach(
            node -> {
              for (String target : node.danglingColocations()) {
                journal.dropColocation(node, target);
              }
            });
  }

  private RemainingErrors evaluate() {
    return new RemainingErrors(model, cluster, options);
  }

  private RemainingErrors cure() {
    RemainingErrors remaining = evaluate();
    if (remaining.blamed().isEmpty()) {
      return remaining;
    }
    Trials trials = new Trials(model, targets, this::evaluate);
    for (int pass = 0; pass < MOST_PASSES && !remaining.blamed().isEmpty(); pass++) {
      List<Edit> edits = trials.cure(remaining);
      if (edits.isEmpty()) {
        break;
      }
      edits.forEach(journal::apply);
      remaining = evaluate();
    }
    isExhaustive = trials.isExhaustive();
    return remaining;
  }
}
