package dev.settle.cli;

import dev.settle.passes.Pass;
import dev.settle.passes.builtin.BuiltinPasses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs the commands on the examples. The launcher records which classes and lambdas that loads, and
 * keeps them ready in a cache for later runs.
 */
public final class ClassArchiveWarmUp {
  /** Command lines, where a word that starts with {@code @} is an example. */
  private static final String COMMANDS =
      """
      analyze @towers.mlir --stats
      analyze @towers.mlir --analysis sources,constants,liveness,ranges --why %loss
      analyze @towers.pb --format tsv
      analyze @counter.mlir @transformer.mlir @branches.mlir @no-rule.mlir @tflite/classifier.mlir
      analyze @counter.mlir @towers.mlir --context all --format json
      analyze @buffers.mlir --analysis last-write,peak-memory
      analyze @dialects.mlir @kernels.mlir --split-input-file
      analyze @dialects.mlir --split-input-file --analysis constants,ranges,liveness --format tsv
      opt @dialects.mlir --split-input-file --pass-pipeline sccp --stats
      opt @dialects.mlir --split-input-file --generic
      opt @kernels.mlir --split-input-file --pass-pipeline sccp
      opt @counter.mlir --pass-pipeline sccp
      opt @transformer.mlir --pass-pipeline sccp
      place @towers.pb --devices cpu=1,gpu=4 --soft
      place @planning/lstm --devices @cluster.txt --soft --format tsv --stats
      check @towers.pb @broken.pbtxt --devices cpu=1 --format sarif
      check @broken.pbtxt --devices cpu=1,gpu=1
      check @transformer.mlir
      fix @broken.pbtxt --devices cpu=1,gpu=1 --dry-run
      jit @towers.pb --devices cpu=1,gpu=4 --soft
      jit @planning/lstm --devices cpu=1,gpu=1 --soft --format tsv --stats
      shard @mlp.mlir --why result
      shard @mlp.mlir --format json --mesh data=4
      shard @transformer.mlir --stats
      shard @transformer.mlir --format tsv
      plan @planning/branches.json --objective makespan --method heft
      score @planning/encoder.json @planning/halves.json --objective max-load
      sweep --help
      --help
      """;

  /** Commands that end with the name of a file to write. */
  private static final String WRITING_COMMANDS =
      """
      opt @towers.mlir --pass-pipeline sccp -o
      export @towers.pb --devices @cluster.json -o
      report @towers.mlir -o
      """;

  private static final List<String> INPUTS_OF_PASSES =
      List.of("@tpu-copy.mlir", "@tpu-loops.mlir", "@tpu-replicas.mlir", "@branches.mlir");

  private ClassArchiveWarmUp() {}

  /** Takes the folder of the examples, and {@code all} or the commands to run, joined by commas. */
  public static void main(String[] args) throws IOException {
    Console console = Main.setUpProcess();
    Preloader.rehearse("analyze");
    Preloader.rehearse("opt");
    Path scratch = Files.createTempDirectory("settle");
    Path output = scratch.resolve("output");
    try {
      for (List<String> command : commands(Path.of(args[0]), output)) {
        if (args[1].equals("all") || List.of(args[1].split(",", -1)).contains(command.get(0))) {
          Main.run(console, command.toArray(new String[0]));
        }
      }
    } finally {
      Files.deleteIfExists(output);
      Files.delete(scratch);
    }
    // Exiting as Main does loads classes too.
    System.exit(0);
  }

  /** Returns the arguments of each command to run. */
  static List<List<String>> commands(Path examples, Path output) {
    List<List<String>> commands = new ArrayList<>();
    COMMANDS.lines().forEach(line -> commands.add(words(line, examples)));
    for (String line : WRITING_COMMANDS.lines().toList()) {
      List<String> command = new ArrayList<>(words(line, examples));
      command.add(output.toString());
      commands.add(command);
    }
    // An input need not suit a pass, which then fails having loaded much of what it needs.
    for (Pass pass : BuiltinPasses.registry().passes()) {
      for (String input : INPUTS_OF_PASSES) {
        commands.add(words("opt " + input + " --pass-pipeline " + pass.name(), examples));
      }
    }
    return commands;
  }

  private static List<String> words(String line, Path examples) {
    return Stream.of(line.split(" ", -1))
        .map(word -> word.startsWith("@") ? examples.resolve(word.substring(1)).toString() : word)
        .toList();
  }
}
