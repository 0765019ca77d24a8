package dev.settle.cli;

import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Check;
import dev.settle.placer.check.CheckJson;
import dev.settle.placer.check.CheckText;
import dev.settle.placer.check.Sarif;
import dev.settle.tensorflow.Model;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code check} command. */
@Command(
    name = "check",
    description = "List every placement error, dropped request and hidden copy of a model.",
    footer = {
      "",
      "Examples:",
      "  settle check examples/broken.pbtxt --devices cpu=1,gpu=1",
      "  settle check examples/towers.pb --devices cpu=1,gpu=2 --soft --format sarif"
    })
final class CheckCommand implements Subcommand {
  @Parameters(paramLabel = "MODEL", description = "A GraphDef, MetaGraphDef or SavedModel.")
  private Path file = Path.of("");

  @Mixin private ClusterOptions session = new ClusterOptions();

  @Option(names = "--format", paramLabel = "F", description = "text (default), json or sarif.")
  private Format format = Format.TEXT;

  @Option(names = "--all", description = "Show every finding in text, and not just the first few.")
  private boolean all;

  @Mixin private ModelInput input = new ModelInput();

  @Mixin private Stats stats = new Stats();

  @Override
  public List<Format> formats() {
    return List.of(Format.TEXT, Format.JSON, Format.SARIF);
  }

  @Override
  public Status run(Console console) {
    Cluster cluster = session.cluster();
    PlacerOptions options = session.placerOptions(cluster);
    Model model = input.readLeniently(file, stats);
    List<Check> checks =
        stats.solving(
            () ->
                input.tags().isEmpty()
                    ? Check.runOnEveryGraph(model, cluster, options)
                    : List.of(Check.run(model, cluster, options)));
    switch (format) {
      case JSON -> CheckJson.write(checks, console.out());
      case SARIF -> Sarif.write(checks, console.out());
      default -> CheckText.lines(checks, all, console.colour()).forEach(console::result);
    }
    stats.count(
        "ops", checks.stream().mapToInt(check -> check.placement().model().nodeCount()).sum());
    stats.print(console);
    return checks.stream().anyMatch(Check::hasErrors) ? Status.FINDINGS : Status.SUCCESS;
  }
}
