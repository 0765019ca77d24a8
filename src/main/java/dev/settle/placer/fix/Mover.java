package dev.settle.placer.fix;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.placer.Journal;
import dev.settle.placer.Placement;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.repair.ParsedRequest;
import dev.settle.placer.repair.TargetDevices;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SavedObject;
import dev.settle.tensorflow.usage.Usage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the {@link Move}s of a user, before the search for a cure. */
final class Mover {
  private static final DeviceName FIRST_CPU = DeviceName.ANY.withType("CPU").withId(0);

  private final Model model;
  private final Cluster cluster;
  private final PlacerOptions options;
  private final Journal journal;
  private final TargetDevices targets;
  private final Set<Move> used = new HashSet<>();

  Mover(Model model, Cluster cluster, PlacerOptions options, Journal journal) {
    this.model = model;
    this.cluster = cluster;
    this.options = options;
    this.journal = journal;
    targets = new TargetDevices(cluster);
  }

  /** Returns the moves that matched nothing. */
  List<Move> apply(List<Move> moves) {
    if (moves.isEmpty()) {
      return List.of();
    }
    Optional<Move> ofUnrequested = moveOfUnrequested(moves);
    moveRequests(moves.stream().filter(move -> !Optional.of(move).equals(ofUnrequested)).toList());
    if (ofUnrequested.isPresent()) {
      Placement placement = Placer.placeStrictly(model, cluster, options);
      if (new UnrequestedNodes(placement, ofUnrequested.get().to()).pin(journal)) {
        used.add(ofUnrequested.get());
      }
    }
    return moves.stream().filter(move -> !used.contains(move)).toList();
  }

  /**
   * Returns the move that takes the nodes with no request. That is one with an empty OLD, or else
   * one that matches no request and names where the user sees those nodes: on the default device
   * or, if the model has no request at all, on the CPU that it was built on.
   */
  private Optional<Move> moveOfUnrequested(List<Move> moves) {
    Set<DeviceName> requests = authorsRequests();
    DeviceName defaultDevice = defaultDevice();
    Predicate<DeviceName> namesTheDefault =
        old -> defaultDevice.refines(old) || (requests.isEmpty() && FIRST_CPU.refines(old));
    Stream<Move> implied =
        moves.stream()
            .filter(move -> requests.stream().noneMatch(request -> request.refines(move.from())))
            .filter(move -> namesTheDefault.test(move.from()));
    return Stream.concat(moves.stream().filter(Move::takesUnrequested), implied).findFirst();
  }

  /** TensorFlow itself asks for the CPU wherever it saves or restores. */
  private Set<DeviceName> authorsRequests() {
    Usage usage = Usage.of(model);
    return nodes()
        .filter(node -> !node.device().isEmpty() && !usage.purpose(node).isCheckpoint())
        .map(node -> ParsedRequest.of(node.device()).name())
        .collect(Collectors.toSet());
  }

  /** Returns the first GPU, or else the first device. */
  private DeviceName defaultDevice() {
    return targets.nearest(DeviceName.ANY.withType("GPU").withId(0));
  }

  private Stream<Node> nodes() {
    return model.bodies().stream().map(Body::nodes).flatMap(List::stream);
  }

  private void moveRequests(List<Move> moves) {
    Map<String, Optional<String>> known = new HashMap<>();
    for (Node node : nodes().toList()) {
      known
          .computeIfAbsent(node.device(), request -> moved(request, moves))
          .ifPresent(request -> journal.setDevice(node, request));
    }
    for (SavedObject object : model.savedObjects()) {
      moved(object.device(), moves).ifPresent(request -> journal.setDevice(object, request));
    }
  }

  /** A moved request is already edited, so dropping the fields that no device matches is free. */
  private Optional<String> moved(String request, List<Move> moves) {
    DeviceName name = ParsedRequest.of(request).name();
    for (Move move : moves) {
      Optional<DeviceName> target = move.apply(name);
      if (target.isPresent()) {
        used.add(move);
        return target
            .filter(other -> !other.equals(name))
            .map(targets::withinCluster)
            .map(DeviceName::toString);
      }
    }
    return Optional.empty();
  }
}
