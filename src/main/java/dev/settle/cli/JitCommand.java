package dev.settle.cli;

import dev.settle.cli.options.ClusterOptions;
import dev.settle.cli.options.JitSettings;
import dev.settle.cli.options.ModelInput;
import dev.settle.graph.InputException;
import dev.settle.io.Escapes;
import dev.settle.jit.AutoClustering;
import dev.settle.jit.ClusterTable;
import dev.settle.jit.ClusteredBody;
import dev.settle.jit.ClusteredNode;
import dev.settle.jit.JitOptions;
import dev.settle.jit.JitSummary;
import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.Placement;
import dev.settle.placer.PlacementSummary;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.fix.Fixer;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.registry.OpRegistry;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code jit} command. */
@Command(
    name = "jit",
    description = "Say which ops XLA would compile together, and what parts them.",
    footer = {
      "",
      "It follows the auto-clustering of TensorFlow "
          + OpRegistry.TENSORFLOW_VERSION
          + ", on the devices from place.",
      AutoClustering.CAVEAT,
      "",
      "Examples:",
      "  settle jit examples/towers.pb --devices cpu=1,gpu=4 --soft",
      "  settle jit examples/clusters.pbtxt --devices cpu=1,gpu=1 --why sum",
      "  settle jit examples/clusters.pbtxt --devices cpu=1 --jit all --format tsv"
    })
final class JitCommand implements Subcommand {
  @Parameters(paramLabel = "MODEL", description = "A GraphDef, MetaGraphDef or SavedModel.")
  private Path file = Path.of("");

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Mixin private JitSettings settings = new JitSettings();

  @Option(names = "--bodies", description = "List the body of every call too, as CALL/NODE.")
  private boolean bodies;

  @Option(
      names = "--why",
      paramLabel = "NODE",
      description = "Tell what keeps NODE or CALL/NODE out of a cluster, or from its neighbours.")
  private @Nullable String why;

  @Option(names = "--format", paramLabel = "F", description = "text (default), tsv or json.")
  private Format format = Format.TEXT;

  @Mixin private ModelInput input = new ModelInput();

  @Mixin private Stats stats = new Stats();

  @Override
  public List<Format> formats() {
    return List.of(Format.TEXT, Format.TSV, Format.JSON);
  }

  @Override
  public Status run(Console console) {
    JitOptions jitOptions = settings.options();
    Cluster cluster = clusterOptions.cluster();
    PlacerOptions options = clusterOptions.placerOptions(cluster);
    Model model = stats.reading(() -> input.readLeniently(file));
    Placement placement = stats.solving(() -> Fixer.advise(Placer.place(model, cluster, options)));
    AutoClustering clustering =
        stats.clustering(() -> AutoClustering.predict(placement, jitOptions));
    List<ClusteredBody> listed =
        why == null ? list(clustering, console) : explain(clustering, why, console);
    List<Diagnostic> findings = clustering.diagnostics(listed);
    boolean fails = clustering.hasErrors(listed);
    if (fails && format != Format.JSON) {
      PlacementSummary.findings(findings, console.colour())
          .forEach(format == Format.TEXT ? console::result : console::message);
    } else if (!findings.isEmpty() && format != Format.JSON) {
      console.message("The placement has " + Diagnostics.tally(findings) + "; see settle place.");
    }
    stats.count("ops", model.nodeCount());
    stats.print(console);
    return fails ? Status.FINDINGS : Status.SUCCESS;
  }

  /** Prints the clusters, and returns the bodies that they are of. */
  private List<ClusteredBody> list(AutoClustering clustering, Console console) {
    List<ClusteredBody> listed = stats.clustering(() -> listed(clustering));
    if (format != Format.TEXT) {
      write(stats.solving(() -> ClusterTable.of(clustering, listed)), console);
      if (!bodies && clustering.placement().distinctBodies().size() > 1) {
        console.message("This is the main graph alone; add --bodies for its functions.");
      }
    } else if (!clustering.hasErrors(listed)) {
      String version = "TensorFlow " + OpRegistry.TENSORFLOW_VERSION;
      console.result(Escapes.terminal(file.toString()) + ": clustered as by " + version);
      stats.solving(() -> JitSummary.of(listed)).forEach(console::result);
      console.result("");
      console.result(AutoClustering.CAVEAT);
      String flags = listed.size() > 1 ? "--format tsv --bodies" : "--format tsv";
      console.result("Add --why NODE for a reason, or " + flags + " for every node.");
    }
    return listed;
  }

  /** A TF2 model's main graph is little but calls, so the summary looks into them unasked. */
  private List<ClusteredBody> listed(AutoClustering clustering) {
    if (bodies) {
      return clustering.bodies();
    }
    return format == Format.TEXT ? clustering.graphs() : List.of(clustering.main());
  }

  /** Prints the reasons for one node, and returns its body. */
  private List<ClusteredBody> explain(AutoClustering clustering, String name, Console console) {
    String hint = "has no node '" + name + "'; --format tsv --bodies lists them all";
    ClusteredNode node =
        stats
            .clustering(() -> clustering.find(name))
            .orElseThrow(() -> new InputException(file, hint));
    if (format == Format.TEXT) {
      stats.solving(() -> JitSummary.why(node)).forEach(console::result);
      console.result(AutoClustering.CAVEAT);
    } else {
      write(stats.solving(() -> ClusterTable.explaining(clustering, node)), console);
    }
    return List.of(node.body());
  }

  private void write(ClusterTable table, Console console) {
    if (format == Format.JSON) {
      table.writeJson(console.out());
    } else {
      table.writeTsv(console.out());
    }
  }
}
