package dev.settle.cli;

import dev.settle.sharding.ShardingOptions;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.sharding.output.ShardingTsv;
import dev.settle.tensorflow.Program;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code shard} command. */
@Command(
    name = "shard",
    description = "Predict how XLA would shard a JAX program, and what that costs.",
    footer = {"", "Examples:", "  settle shard examples/mlp.mlir"})
final class ShardCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = "The text of jax.jit(f).lower(...).as_text().")
  private Path file = Path.of("");

  @Mixin private ShardingFlags flags = new ShardingFlags();

  @Option(names = "--format", paramLabel = "F", description = "tsv.")
  private Format format = Format.TSV;

  @Mixin private ProgramInput input = new ProgramInput();

  @Mixin private Stats stats = new Stats();

  @Override
  public List<Format> formats() {
    return List.of(Format.TSV);
  }

  @Override
  public Status run(Console console) {
    ShardingOptions options = flags.options();
    Status status =
        ProgramInput.forEach(
            stats.reading(() -> input.parts(file)),
            stats,
            console,
            (Program program, int number) -> {
              ShardingPrediction prediction =
                  stats.solving(() -> ShardingPrediction.of(program.graph(), options));
              ShardingTsv.write(prediction.shardings(), console.out());
              return Status.SUCCESS;
            });
    stats.print(console);
    return status;
  }
}
