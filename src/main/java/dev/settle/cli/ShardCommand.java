package dev.settle.cli;

import dev.settle.cli.options.ShardingFlags;
import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirPart;
import dev.settle.io.InputFiles;
import dev.settle.report.GraphExport;
import dev.settle.sharding.ShardingComparison;
import dev.settle.sharding.ShardingOptions;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.sharding.output.ChangeSummary;
import dev.settle.sharding.output.ShardingJson;
import dev.settle.sharding.output.ShardingSummary;
import dev.settle.sharding.output.ShardingTsv;
import dev.settle.sharding.why.Why;
import dev.settle.tensorflow.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code shard} command. */
@Command(
    name = "shard",
    description = "Predict how XLA would shard a JAX program, and what that costs.",
    footer = {
      "",
      "Examples:",
      "  settle shard examples/mlp.mlir",
      "  settle shard examples/mlp.mlir --why result",
      "  settle shard examples/mlp.mlir --set 'params[up]=[data,model]'",
      "  settle shard examples/mlp.mlir --mesh data=64,model=4"
    })
final class ShardCommand implements Subcommand {
  private static final String STANDARD_INPUT = "<stdin>";

  @Parameters(
      paramLabel = "FILE",
      description = "The text of jax.jit(f).lower(...).as_text(), or - for standard input.")
  private Path file = Path.of("");

  @Option(
      names = "--why",
      paramLabel = "VALUE",
      description = "Tell where each axis of VALUE comes from, or what keeps it replicated.")
  private @Nullable String why;

  @Mixin private ShardingFlags flags = new ShardingFlags();

  @Option(names = "--format", paramLabel = "F", description = Format.HELP_FOR_GRAPHS)
  private Format format = Format.TEXT;

  @Mixin private ProgramInput input = new ProgramInput();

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
    Parts handler = new Parts(flags.options(), console);
    Status status =
        ProgramInput.forEach(stats.reading(() -> parts(console)), stats, console, handler);
    stats.print(console);
    return status;
  }

  private boolean readsStandardInput() {
    return file.equals(Path.of("-"));
  }

  private List<Supplier<Program>> parts(Console console) {
    return readsStandardInput()
        ? input.parts(InputFiles.bytes(console.in(), STANDARD_INPUT), STANDARD_INPUT)
        : input.parts(file);
  }

  /** JSON has one line for each part. In the other formats a separator stands between two parts. */
  private final class Parts implements ProgramInput.PartHandler {
    private final ShardingOptions options;
    private final Console console;

    Parts(ShardingOptions options, Console console) {
      this.options = options;
      this.console = console;
    }

    @Override
    public void start(int number) {
      if (number > 1 && format != Format.JSON) {
        console.result(MlirPart.SEPARATOR);
      }
    }

    @Override
    public void skip() {
      if (format == Format.JSON) {
        console.result("null");
      }
    }

    @Override
    public Status handle(Program program, int number) {
      if (program.model().isPresent()) {
        throw new InputException(
            file, "is a TensorFlow model, which has no mesh; see settle place");
      }
      try {
        predict(program.graph());
        return Status.SUCCESS;
      } catch (InputException unusable) {
        if (!input.isSplit()) {
          throw unusable;
        }
        console.complain(unusable.getMessage());
        skip();
        return Status.BAD_INPUT;
      }
    }

    private void predict(OpGraph graph) {
      boolean showsChanges = format == Format.TEXT || format == Format.JSON;
      if (options.changesProgram() && showsChanges && why == null) {
        ShardingComparison comparison = stats.solving(() -> ShardingComparison.of(graph, options));
        print(comparison);
        ShardingSummary.warning(comparison.after()).ifPresent(console::message);
        return;
      }
      ShardingPrediction prediction = stats.solving(() -> ShardingPrediction.of(graph, options));
      String value = why;
      if (value == null) {
        print(prediction);
      } else {
        print(stats.solving(() -> prediction.why(value)));
      }
      if (options.changesProgram()) {
        ShardingSummary.warning(prediction).ifPresent(console::message);
      }
    }

    private void print(Why reasons) {
      switch (format) {
        case TSV -> reasons.writeTsv(console.out());
        case JSON -> ShardingJson.write(reasons, console.out());
        default -> reasons.lines().forEach(console::result);
      }
    }

    private void print(ShardingPrediction prediction) {
      switch (format) {
        case TSV -> ShardingTsv.write(prediction.shardings(), console.out());
        case DOT -> stats.solving(() -> GraphExport.of(prediction)).writeDot(console.out());
        case GRAPHML -> stats.solving(() -> GraphExport.of(prediction)).writeGraphMl(console.out());
        case JSON -> stats.solving(() -> ShardingJson.of(prediction)).write(console.out());
        default -> {
          summarize(prediction);
          console.result("");
          console.result(
              "Add --why VALUE for a reason, --set or --mesh to try a change, or --format tsv for every value.");
          console.result("settle check looks for faults, and tries their cures.");
        }
      }
    }

    private void print(ShardingComparison comparison) {
      if (format == Format.JSON) {
        stats.solving(() -> ShardingJson.of(comparison)).write(console.out());
      } else {
        summarize(comparison.after());
        stats.solving(() -> ChangeSummary.of(comparison)).forEach(console::result);
      }
    }

    private void summarize(ShardingPrediction prediction) {
      String name = readsStandardInput() ? STANDARD_INPUT : file.toString();
      stats.solving(() -> ShardingSummary.of(name, prediction)).forEach(console::result);
    }
  }
}
