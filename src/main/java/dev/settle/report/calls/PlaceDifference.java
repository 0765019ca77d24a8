package dev.settle.report.calls;

import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.placer.Placement;
import dev.settle.placer.Placer;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds where the page's devices, which are those of {@code check}, are not those of {@code place}.
 * The two decide differently whether a function is placed softly.
 */
final class PlaceDifference {
  /** The body of one call, in both placements. */
  private record Pair(PlacedBody asRun, PlacedBody asConfigured) {}

  private record Key(Body body, String asRun, String asConfigured) {}

  private PlaceDifference() {}

  /** Returns the name of the first node whose device differs. */
  static Optional<String> first(Placement asRun) {
    // Soft placement matters only for a request that cannot be met, and each gives a finding.
    if (asRun.diagnostics().isEmpty() || asRun.main().callers().isEmpty()) {
      return Optional.empty();
    }
    Placement asConfigured = Placer.place(asRun.model(), asRun.cluster(), asRun.options());
    List<Pair> pairs = new ArrayList<>(List.of(new Pair(asRun.main(), asConfigured.main())));
    Set<Key> seen = new HashSet<>();
    for (int next = 0; next < pairs.size(); next++) {
      Pair pair = pairs.get(next);
      for (Node node : pair.asRun.body().nodes()) {
        if (!pair.asRun.deviceIndex(node).equals(pair.asConfigured.deviceIndex(node))) {
          return Optional.of(new PlacedNode(pair.asRun, node).name());
        }
      }
      // Devices play no part in which functions a node runs, so the two lists match.
      List<PlacedBody> these = pair.asRun.calls();
      List<PlacedBody> those = pair.asConfigured.calls();
      for (int i = 0; i < these.size(); i++) {
        if (seen.add(
            new Key(these.get(i).body(), these.get(i).firstPath(), those.get(i).firstPath()))) {
          pairs.add(new Pair(these.get(i), those.get(i)));
        }
      }
    }
    return Optional.empty();
  }
}
