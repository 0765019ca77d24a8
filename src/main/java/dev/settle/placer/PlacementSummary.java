package dev.settle.placer;

import dev.settle.io.Plurals;
import dev.settle.placer.kernels.KernelTable;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Tells a person of a placement in a few lines, whatever the size of the model. */
public final class PlacementSummary {
  private static final int DEVICES_SHOWN = 24;
  private static final int FINDINGS_SHOWN = 5;

  private PlacementSummary() {}

  /** Returns the TensorFlow releases whose behaviour is predicted. */
  public static String tensorFlowVersion() {
    return "TensorFlow "
        + OpRegistry.TENSORFLOW_VERSION
        + ", with the kernels of the "
        + KernelTable.TENSORFLOW_VERSION
        + " GPU build";
  }

  /** Returns a line for each device in use, with how many nodes of these bodies it has. */
  public static List<String> counts(Cluster cluster, List<PlacedBody> bodies) {
    // The last count is of the nodes without a device.
    long[] counts = new long[cluster.size() + 1];
    for (PlacedBody body : bodies) {
      for (Node node : body.body().nodes()) {
        counts[body.deviceIndex(node).orElse(cluster.size())]++;
      }
    }
    String format = "  %" + Long.toString(Arrays.stream(counts).sum()).length() + "d  %s";
    List<String> lines = new ArrayList<>();
    int hiddenDevices = 0;
    long hiddenNodes = 0;
    for (int device = 0; device < cluster.size(); device++) {
      boolean isListed = counts[device] > 0 || cluster.size() <= DEVICES_SHOWN;
      if (isListed && lines.size() < DEVICES_SHOWN) {
        lines.add(
            String.format(Locale.ROOT, format, counts[device], cluster.device(device).name()));
      } else {
        hiddenDevices++;
        hiddenNodes += counts[device];
      }
    }
    if (hiddenDevices > 0) {
      String others = "on " + Plurals.count(hiddenDevices, "other device");
      lines.add(String.format(Locale.ROOT, format, hiddenNodes, others));
    }
    if (counts[cluster.size()] > 0) {
      lines.add(String.format(Locale.ROOT, format, counts[cluster.size()], "without a device"));
    }
    return lines;
  }

  /** Returns the first few findings and a count of all, or no line if there is none. */
  public static List<String> findings(List<Diagnostic> findings, boolean colour) {
    List<String> lines = new ArrayList<>();
    for (Diagnostic finding : findings.subList(0, Math.min(findings.size(), FINDINGS_SHOWN))) {
      lines.addAll(Diagnostics.text(finding, colour));
      lines.add("");
    }
    if (!findings.isEmpty()) {
      boolean isCut = findings.size() > FINDINGS_SHOWN;
      lines.add(Diagnostics.tally(findings) + (isCut ? "; --format json lists them all." : "."));
    }
    return lines;
  }
}
