package dev.settle.cli;

import dev.settle.graph.InputException;
import dev.settle.io.Escapes;
import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.fix.Fixer;
import dev.settle.placer.fix.Move;
import dev.settle.placer.fix.Repair;
import dev.settle.placer.fix.RepairJson;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.ModelWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code fix} command. */
@Command(
    name = "fix",
    description = "Write a model that places on a cluster, with the fewest edits.",
    footer = {
      "",
      "The result places with soft placement off, so --soft makes no difference.",
      "",
      "Examples:",
      "  settle fix examples/broken.pbtxt --devices cpu=1,gpu=1 -o fixed.pbtxt",
      "  settle fix examples/towers.pb --devices cpu=1 --map GPU=CPU:0 --dry-run"
    })
final class FixCommand implements Subcommand {
  private static final int LINES_SHOWN = 100;

  @Parameters(paramLabel = "MODEL", description = "A GraphDef, MetaGraphDef or SavedModel.")
  private Path file = Path.of("");

  @Mixin private ClusterOptions session = new ClusterOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "Where to write the model: a file, or a new folder for a SavedModel.")
  private @Nullable Path output;

  @Option(
      names = "--map",
      paramLabel = "OLD=NEW",
      split = ",",
      description =
          "First move requests, as in /job:ps=/job:worker or GPU:1=GPU:0. May be repeated.")
  private List<String> moves = List.of();

  @Option(names = "--dry-run", description = "List the edits, and write nothing.")
  private boolean dryRun;

  @Option(names = "--format", paramLabel = "F", description = "text (default) or json.")
  private Format format = Format.TEXT;

  @Option(names = "--all", description = "Show every edit in text, and not just the first 100.")
  private boolean all;

  @Mixin private ModelInput input = new ModelInput();

  @Mixin private Stats stats = new Stats();

  @Override
  public List<Format> formats() {
    return List.of(Format.TEXT, Format.JSON);
  }

  @Override
  public Status run(Console console) {
    if (output == null && !dryRun) {
      throw new InputException("-o", "is required; name the output, or pass --dry-run");
    }
    if (output != null) {
      session.requireApart(output);
    }
    Cluster cluster = session.cluster();
    PlacerOptions options = session.placerOptions(cluster);
    List<Move> parsed = moves.stream().map(Move::parse).toList();
    Model model = input.readLeniently(file, stats);
    Repair repair = stats.solving(() -> Fixer.fix(model, cluster, options, parsed));
    if (output != null && !dryRun && repair.isSound()) {
      ModelWriter.write(model, output);
    }
    repair
        .idleMoves()
        .forEach(move -> console.message("settle: --map " + move + " matches no request"));
    if (format == Format.JSON) {
      RepairJson.write(repair, console.out());
    } else if (repair.isSound()) {
      printEdits(repair, console);
    } else {
      printErrors(repair.incurable(), console);
    }
    stats.count("ops", model.nodeCount());
    stats.print(console);
    return repair.isSound() ? Status.SUCCESS : Status.FINDINGS;
  }

  private void printEdits(Repair repair, Console console) {
    shown(repair.changes()).forEach(change -> console.result(Escapes.terminal(change.describe())));
    printRest(repair.changes(), console);
    int edits = repair.changes().size();
    String total =
        edits == 0 ? "The model is sound, so there is no edit" : Diagnostics.count(edits, "edit");
    console.result(
        total
            + (dryRun
                ? ". Wrote nothing."
                : ". Wrote " + Escapes.terminal(String.valueOf(output))));
  }

  private void printErrors(List<Diagnostic> errors, Console console) {
    for (Diagnostic error : shown(errors)) {
      Diagnostics.text(error, console.colour()).forEach(console::result);
      console.result("");
    }
    printRest(errors, console);
    console.result(
        "Edits to device and _class cannot cure "
            + Diagnostics.count(errors.size(), "error")
            + ". Wrote nothing.");
  }

  private <T> List<T> shown(List<T> items) {
    return all ? items : items.subList(0, Math.min(items.size(), LINES_SHOWN));
  }

  private void printRest(List<?> items, Console console) {
    int rest = items.size() - shown(items).size();
    if (rest > 0) {
      console.result("... and " + rest + " more, which --all or --format json lists.");
    }
  }
}
