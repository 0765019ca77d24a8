package dev.settle.bench.solver;

import java.nio.file.Path;
import java.util.List;

/** Measures one peer in both directions. Usage: {@code PeerRun PEER FILE.graph}. */
public final class PeerRun {
  private PeerRun() {}

  /** Prints lines of {@code key=value} figures for each direction. */
  public static void main(String[] args) throws Exception {
    Workload workload = Workload.read(Path.of(args[1]));
    Peer peer = create(args[0], workload);
    for (String direction : List.of("forward", "backward")) {
      boolean forward = direction.equals("forward");
      peer.visits = 0;
      String checksum = Checksum.of(peer.solve(forward), workload.size());
      System.out.println(
          "analysis=" + direction + " visits=" + peer.visits + " checksum=" + checksum);
      WarmTime.print(direction, () -> peer.solve(forward));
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
