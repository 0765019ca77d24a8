package dev.settle.cli;

import dev.settle.cli.options.ClusterOptions;
import dev.settle.cli.options.ModelInput;
import dev.settle.graph.InputException;
import dev.settle.io.Escapes;
import dev.settle.io.Plurals;
import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.fix.Fixer;
import dev.settle.placer.fix.Move;
import dev.settle.placer.fix.Repair;
import dev.settle.placer.fix.RepairJson;
import dev.settle.placer.fix.Repairs;
import dev.settle.planning.sweep.Row.Status;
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
  private static final String HOW_TO_LOAD =
      "settle: in Python, variables and compiled calls get their devices only with tf.saved_model.load(path,"
          + " options=tf.saved_model.LoadOptions(experimental_variable_policy="
          + "tf.saved_model.experimental.VariablePolicy.SAVE_VARIABLE_DEVICES))";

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
          "First move requests, as in /job:ps=/job:worker or GPU:1=GPU:0."
              + " =GPU:1 moves the nodes that have none. May be repeated.")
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
    Model model = stats.reading(() -> input.readLeniently(file));
    Repairs repairs = stats.solving(() -> Fixer.fixEveryGraph(model, cluster, options, parsed));
    // With --tags, the user needs only that meta graph to be sound.
    boolean succeeds = input.tags().isEmpty() ? repairs.isSound() : repairs.isSound(model);
    if (output != null && !dryRun && succeeds) {
      ModelWriter.write(repairs.models(), output);
    }
    for (Move move : repairs.idleMoves()) {
      console.message(
          "settle: --map %s matches no request; --map =%s moves the nodes that have none"
              .formatted(move, move.to()));
    }
    if (format == Format.JSON) {
      RepairJson.write(repairs, console.out());
    } else {
      printText(repairs, succeeds, console);
    }
    if (succeeds && repairs.placesSavedObjects()) {
      console.message(HOW_TO_LOAD);
    }
    stats.count("ops", model.nodeCount());
    stats.print(console);
    return succeeds ? Status.SUCCESS : Status.FINDINGS;
  }

  private void printText(Repairs repairs, boolean succeeds, Console console) {
    int edits = 0;
    int errors = 0;
    for (Repairs.Graph graph : repairs.graphs()) {
      Repair repair = graph.repair();
      if (repairs.graphs().size() > 1) {
        console.result(Escapes.terminal(heading(graph)));
      }
      if (!repair.isSound()) {
        printErrors(repair.incurable(), console);
        errors += repair.incurable().size();
      } else if (succeeds) {
        shown(repair.changes()).forEach(edit -> console.result(Escapes.terminal(edit.describe())));
        printRest(repair.changes(), console);
        edits += repair.changes().size();
      }
    }
    String total =
        edits == 0 ? "The model is sound, so there is no edit" : Plurals.count(edits, "edit");
    if (!succeeds) {
      total = "Edits to device and _class cannot cure " + Plurals.count(errors, "error");
    }
    String written = dryRun || !succeeds ? "nothing." : Escapes.terminal(String.valueOf(output));
    console.result(total + ". Wrote " + written);
    if (!succeeds && repairs.graphs().stream().anyMatch(graph -> graph.repair().isSound())) {
      console.result("To leave the incurable meta graphs as they are, name another with --tags.");
    }
  }

  private static String heading(Repairs.Graph graph) {
    Repair repair = graph.repair();
    String outcome =
        repair.isSound() ? Plurals.count(repair.changes().size(), "edit") : "incurable";
    return "Meta graph " + String.join(",", graph.tags()) + ": " + outcome;
  }

  private void printErrors(List<Diagnostic> errors, Console console) {
    for (Diagnostic error : shown(errors)) {
      Diagnostics.text(error, console.colour()).forEach(console::result);
      console.result("");
    }
    printRest(errors, console);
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
