package dev.settle.bench.solver;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Measures one peer in both directions. Usage: {@code PeerRun PEER FILE.graph}. */
public final class PeerRun {
  private PeerRun() {}

  /** Prints a line of {@code key=value} figures for each direction. */
  public static void main(String[] args) throws Exception {
    Workload workload = Workload.read(Path.of(args[1]));
    Peer peer = create(args[0], workload);
    for (String direction : List.of("forward", "backward")) {
      boolean forward = direction.equals("forward");
      peer.visits = 0;
      String checksum = Checksum.of(peer.solve(forward), workload.size());
      long visits = peer.visits;
      double warm = WarmTime.of(() -> peer.solve(forward));
      System.out.printf(
          Locale.ROOT,
          "analysis=%s solve_ms=%.3f visits=%d checksum=%s%n",
          direction,
          warm,
          visits,
          checksum);
    }
  }

  private static Peer create(String name, Workload workload) throws ReflectiveOperationException {
    return switch (name) {
      case "wala" -> new WalaPeer(workload);
      case "soot" -> new SootPeer(workload);
      case "taie" -> new TaiePeer(workload);
      case "jgrapht" -> new JGraphTPeer(workload);
      case "limit" -> new ArraySweep(workload);
      default -> throw new IllegalArgumentException("unknown peer: " + name);
    };
  }
}
