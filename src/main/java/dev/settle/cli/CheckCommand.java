package dev.settle.cli;

import dev.settle.cli.options.ClusterOptions;
import dev.settle.cli.options.DialectOptions;
import dev.settle.cli.options.ModelInput;
import dev.settle.graph.InputException;
import dev.settle.io.ByteSizes;
import dev.settle.io.Escapes;
import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Check;
import dev.settle.placer.check.CheckJson;
import dev.settle.placer.check.CheckText;
import dev.settle.placer.check.CheckTsv;
import dev.settle.placer.check.Sarif;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.sharding.check.CheckOptions;
import dev.settle.sharding.check.ShardingCheck;
import dev.settle.sharding.check.ShardingCheckOutput;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Program;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code check} command. */
@Command(
    name = "check",
    description = "List the placement faults of a model, or the sharding faults of a JAX program.",
    footer = {
      "",
      "Examples:",
      "  settle check examples/broken.pbtxt --devices cpu=1,gpu=1",
      "  settle check examples/towers.pb --devices cpu=1,gpu=2 --soft --format sarif",
      "  settle check examples/mlp.mlir --memory 16GiB",
      "  settle check examples/mlp.mlir examples/transformer.mlir --format sarif"
    })
final class CheckCommand implements Subcommand {
  @Parameters(
      paramLabel = "MODEL",
      arity = "1..*",
      description = "A GraphDef, MetaGraphDef or SavedModel, or StableHLO text.")
  private List<Path> files = List.of();

  @Mixin private ClusterOptions session = new ClusterOptions();

  @Option(names = "--format", paramLabel = "F", description = "text (default), tsv, json or sarif.")
  private Format format = Format.TEXT;

  @Option(names = "--all", description = "Show every finding in text, and not just the first few.")
  private boolean all;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description =
          "For StableHLO: the memory of one device, such as 80GiB. Default: the least of an accelerator in --devices, if that is given.")
  private @Nullable String memory;

  @Mixin private ModelInput input = new ModelInput();

  @Mixin private DialectOptions dialects = new DialectOptions();

  @Mixin private Stats stats = new Stats();

  @Override
  public List<Format> formats() {
    return List.of(Format.TEXT, Format.TSV, Format.JSON, Format.SARIF);
  }

  @Override
  public Status run(Console console) {
    Status status = files.size() == 1 ? check(files.get(0), console) : checkSeveral(console);
    stats.print(console);
    return status;
  }

  private Status checkSeveral(Console console) {
    // A fault in the options is told once, and not for each file.
    dialects.dialects();
    shardingOptions();
    session.optionalCluster().ifPresent(session::placerOptions);
    return SeveralFiles.run(
        files,
        (file, number, own) -> {
          if (format == Format.TEXT) {
            own.result(Escapes.terminal(file.toString()) + ":");
          }
          return check(file, own);
        },
        format.joined(console.out(), false),
        console);
  }

  private Status check(Path file, Console console) {
    Program program =
        stats.reading(() -> Program.readLeniently(file, input.tags(), dialects.dialects()));
    boolean hasErrors =
        program.model().isPresent()
            ? checkModel(file, program.model().get(), console)
            : checkSharding(file, program, console);
    return hasErrors ? Status.FINDINGS : Status.SUCCESS;
  }

  private boolean checkSharding(Path file, Program program, Console console) {
    if (session.describeSession()) {
      throw new InputException(
          file, "is MLIR, and --soft, --client and --custom-ops-on-cpu are for TensorFlow models");
    }
    CheckOptions options = shardingOptions();
    ShardingCheck check =
        stats.solving(
            () -> ShardingCheck.run(ShardingPrediction.of(program.graph()).shardings(), options));
    switch (format) {
      case TSV -> ShardingCheckOutput.tsv(check).forEach(console::result);
      case JSON -> ShardingCheckOutput.json(check, console.out());
      case SARIF -> ShardingCheckOutput.sarif(check, file, console.out());
      default -> ShardingCheckOutput.text(check, all, console.colour()).forEach(console::result);
    }
    stats.add("ops", program.size());
    return check.hasErrors();
  }

  private CheckOptions shardingOptions() {
    CheckOptions options =
        session.optionalCluster().map(CheckOptions.DEFAULT::on).orElse(CheckOptions.DEFAULT);
    if (memory == null) {
      return options;
    }
    String hint = "'" + memory + "' is not a size; write one like 80GiB, 16GB or 1000000";
    return options.withDeviceBytes(
        ByteSizes.parse(memory).orElseThrow(() -> new InputException("--memory", hint)));
  }

  private boolean checkModel(Path file, Model model, Console console) {
    if (memory != null) {
      throw new InputException(file, "is a TensorFlow model, and --memory is for StableHLO");
    }
    Cluster cluster = session.cluster();
    PlacerOptions options = session.placerOptions(cluster);
    List<Check> checks =
        stats.solving(
            () ->
                input.tags().isEmpty()
                    ? Check.runOnEveryGraph(model, cluster, options)
                    : List.of(Check.run(model, cluster, options)));
    switch (format) {
      case TSV -> CheckTsv.rows(checks).forEach(console::result);
      case JSON -> CheckJson.write(checks, console.out());
      case SARIF -> Sarif.write(checks, console.out());
      default -> CheckText.lines(checks, all, console.colour()).forEach(console::result);
    }
    stats.add(
        "ops", checks.stream().mapToInt(check -> check.placement().model().nodeCount()).sum());
    return checks.stream().anyMatch(Check::hasErrors);
  }
}
