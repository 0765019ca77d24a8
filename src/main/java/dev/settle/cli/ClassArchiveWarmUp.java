package dev.settle.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;

/**
 * Runs the common commands once and discards what they print. The launcher records which classes
 * that loads, and keeps them ready in an archive for later runs.
 */
public final class ClassArchiveWarmUp {
  private ClassArchiveWarmUp() {}

  /** Takes the folder of the examples. */
  public static void main(String[] args) {
    String mlir = Path.of(args[0], "towers.mlir").toString();
    // Dialects load on first use, so this file brings in arith and scf.
    String loop = Path.of(args[0], "counter.mlir").toString();
    String kernels = Path.of(args[0], "kernels.mlir").toString();
    String sharded = Path.of(args[0], "mlp.mlir").toString();
    // This one has the calls, gathers, reductions and reshapes of a real model.
    String transformer = Path.of(args[0], "transformer.mlir").toString();
    String model = Path.of(args[0], "towers.pb").toString();
    String[][] commands = {
      {"analyze", mlir, "--stats"},
      {"analyze", mlir, "--analysis", "sources,constants,liveness,ranges", "--why", "%loss"},
      {"analyze", model, "--format", "tsv"},
      {"place", model, "--devices", "cpu=1,gpu=4", "--soft"},
      {"place", model, "--devices", "cpu=1,gpu=4", "--format", "tsv"},
      {"check", model, "--devices", "cpu=1", "--format", "json"},
      {"jit", model, "--devices", "cpu=1,gpu=4", "--soft"},
      {"shard", sharded},
      {"shard", sharded, "--why", "result"},
      {"shard", transformer, "--stats"},
      {"shard", transformer, "--format", "tsv"},
      {"check", transformer},
      {"shard", sharded, "--format", "json", "--mesh", "data=4"},
      {"opt", mlir, "--pass-pipeline", "sccp"},
      {"analyze", loop},
      {"opt", loop},
      {"analyze", kernels, "--split-input-file"},
      {"opt", kernels, "--split-input-file"},
      {"--help"}
    };
    PrintWriter nowhere = Main.writer(OutputStream.nullOutputStream());
    for (String[] command : commands) {
      Main.run(new Console(InputStream.nullInputStream(), nowhere, nowhere, false, false), command);
    }
  }
}
