package dev.settle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solver;
import dev.settle.facts.Overview;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.passes.builtin.BuiltinPasses;
import dev.settle.tensorflow.Program;
import java.io.Writer;
import java.util.List;

/**
 * Takes a tiny program through a command's steps on another processor, and drops the result. On a
 * small input, a step's time goes to loading classes and linking lambdas. This way that is done
 * while the main thread parses the arguments and reads the real file.
 */
final class Preloader extends Thread {
  private static final String PROGRAM =
      """
      func.func @sum(%n: index, %t: tensor<4xf32>, %m: memref<4xi32>) -> i32 {
        %zero = arith.constant 0 : index
        %one = arith.constant 1 : index
        %two = arith.constant 2 : i32
        %half = arith.constant 0.5 : f32
        %four = arith.addi %two, %two : i32
        %same = arith.addf %t, %t : tensor<4xf32>
        %sum = scf.for %i = %zero to %n step %one iter_args(%partial = %four) -> i32 {
          %item = memref.load %m[%i] : memref<4xi32>
          %next = arith.addi %partial, %item : i32
          scf.yield %next : i32
        }
        return %sum : i32
      }
      """;

  private final String command;

  private Preloader(String command) {
    super("settle-preloader");
    this.command = command;
  }

  /** Starts to load what the command needs, if it is one that is mostly given small MLIR files. */
  static void startFor(String command) {
    if ((command.equals("analyze") || command.equals("opt"))
        && Runtime.getRuntime().availableProcessors() > 1) {
      Preloader preloader = new Preloader(command);
      preloader.setDaemon(true);
      preloader.start();
    }
  }

  @Override
  public void run() {
    try {
      rehearse(command);
    } catch (RuntimeException | Error ignored) {
      // If the fault matters to the command, it will meet it too, and report it.
    }
  }

  static void rehearse(String command) {
    OpGraph graph = Program.ofMlir(PROGRAM.getBytes(UTF_8), "preload").graph();
    if (command.equals("analyze")) {
      new Solver().solve(graph, Overview.ANALYSES.toArray(new Analysis<?>[0]));
    } else {
      BuiltinPasses.registry().parse("sccp").run(graph);
      MlirPrinter.printParts(List.of(graph), Writer.nullWriter());
    }
  }
}
