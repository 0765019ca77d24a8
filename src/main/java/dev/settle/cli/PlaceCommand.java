package dev.settle.cli;

import dev.settle.cli.options.ClusterOptions;
import dev.settle.cli.options.ModelInput;
import dev.settle.graph.InputException;
import dev.settle.io.Escapes;
import dev.settle.io.Plurals;
import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.placer.Placement;
import dev.settle.placer.PlacementSummary;
import dev.settle.placer.PlacementTable;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.fix.Fixer;
import dev.settle.placer.kernels.KernelTable;
import dev.settle.planning.sweep.Row.Status;
import dev.settle.report.GraphExport;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.registry.OpRegistry;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code place} command. */
@Command(
    name = "place",
    description = "Say where TensorFlow would put each node of a model, and why.",
    footer = {
      "",
      "It follows TensorFlow "
          + OpRegistry.TENSORFLOW_VERSION
          + ", with the kernels of the "
          + KernelTable.TENSORFLOW_VERSION
          + " GPU build.",
      "",
      "Examples:",
      "  settle place examples/towers.pb --devices cpu=1,gpu=4 --soft",
      "  settle place examples/towers.pb --devices examples/cluster.txt --soft",
      "  settle place examples/towers.pb --devices gpu=4 --soft --why net/conv4"
    })
final class PlaceCommand implements Subcommand {
  @Parameters(paramLabel = "MODEL", description = "A GraphDef, MetaGraphDef or SavedModel.")
  private Path file = Path.of("");

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Option(
      names = "--bodies",
      description =
          "List function bodies too, as CALL/NODE. One that cannot be placed is then an error.")
  private boolean bodies;

  @Option(names = "--inline", description = "Inline calls before placing (do_function_inlining).")
  private boolean inline;

  @Option(
      names = "--why",
      paramLabel = "NODE",
      description = "Tell what decided the device of NODE or CALL/NODE.")
  private @Nullable String why;

  @Option(names = "--format", paramLabel = "F", description = Format.HELP_FOR_GRAPHS)
  private Format format = Format.TEXT;

  @Mixin private ModelInput input = new ModelInput();

  @Mixin private Stats stats = new Stats();

  @Override
  public List<Format> formats() {
    return Format.FOR_GRAPHS;
  }

  @Override
  public Status run(Console console) {
    if (why != null) {
      format.requireRoomForReasons();
    }
    Cluster cluster = clusterOptions.cluster();
    PlacerOptions options =
        clusterOptions.placerOptions(cluster).withBodies(bodies).withInline(inline);
    Model model = stats.reading(() -> input.readLeniently(file));
    Placement placement = stats.solving(() -> Fixer.advise(Placer.place(model, cluster, options)));
    switch (format) {
      case JSON -> table(placement).writeJson(console.out());
      case TSV -> table(placement).writeTsv(console.out());
      case DOT -> GraphExport.of(placement, listed(placement)).writeDot(console.out());
      case GRAPHML -> GraphExport.of(placement, listed(placement)).writeGraphMl(console.out());
      default -> printText(placement, console);
    }
    if (format != Format.TEXT && format != Format.JSON) {
      PlacementSummary.findings(placement.diagnostics(), console.colour())
          .forEach(console::message);
    }
    stats.count("ops", model.nodeCount());
    stats.print(console);
    return placement.hasErrors() ? Status.FINDINGS : Status.SUCCESS;
  }

  private PlacementTable table(Placement placement) {
    return why == null
        ? PlacementTable.of(placement, listed(placement))
        : PlacementTable.explaining(placement, find(placement, why));
  }

  private List<PlacedBody> listed(Placement placement) {
    return bodies ? placement.bodies() : List.of(placement.main());
  }

  private PlacedNode find(Placement placement, String name) {
    String hint = "has no node '" + name + "'; --format tsv --bodies lists them all";
    return placement.find(name).orElseThrow(() -> new InputException(file, hint));
  }

  private void printText(Placement placement, Console console) {
    if (why != null) {
      find(placement, why).why().forEach(step -> console.result(Escapes.terminal(step.text())));
      if (placement.hasErrors()) {
        console.message(
            Diagnostics.tally(placement.diagnostics()) + "; run without --why to see them.");
      }
      return;
    }
    List<PlacedBody> listed = listed(placement);
    long nodes = listed.stream().mapToLong(body -> body.body().nodes().size()).sum();
    String size = Plurals.count(nodes, "node");
    console.result(
        Escapes.terminal(file.toString())
            + ": "
            + size
            + ", placed as by "
            + PlacementSummary.tensorFlowVersion());
    PlacementSummary.counts(placement.cluster(), listed).forEach(console::result);
    console.result("");
    PlacementSummary.findings(placement.diagnostics(), console.colour()).forEach(console::result);
    boolean hidesBodies = !bodies && placement.distinctBodies().size() > 1;
    console.result(
        "Add --why NODE for a reason, "
            + (hidesBodies ? "--bodies for function bodies, " : "")
            + "or --format tsv for every node.");
  }
}
