package dev.settle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.io.Escapes;
import dev.settle.io.InputFiles;
import dev.settle.io.OutputFiles;
import dev.settle.passes.Pass;
import dev.settle.passes.PassOption;
import dev.settle.passes.PassRegistry;
import dev.settle.passes.Pipeline;
import dev.settle.passes.builtin.BuiltinPasses;
import dev.settle.placer.Cluster;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.ModelAttributes;
import dev.settle.tensorflow.Program;
import dev.settle.tensorflow.export.ExportedGraph;
import dev.settle.tensorflow.export.GraphDefExporter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code opt} command. */
@Command(
    name = "opt",
    description = "Run passes, such as TensorFlow's device passes, and write MLIR or a GraphDef.",
    footer = {
      "",
      "Examples:",
      "  settle opt --list-passes",
      "  settle opt examples/tpu-copy.mlir \\",
      "    --pass-pipeline tf-colocate-tpu-copy-with-dynamic-shape",
      "  settle opt saved_model/ --pass-pipeline tf-resource-device-inference \\",
      "    --emit graphdef -o graph.pb"
    })
final class OptCommand implements Subcommand {
  private static final Path STANDARD_STREAM = Path.of("-");
  private static final String STANDARD_INPUT = "<stdin>";

  /** A value of {@code --emit}. */
  enum Emit {
    MLIR,
    GRAPHDEF
  }

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "MLIR text or a TensorFlow model, or - for MLIR text on standard input.")
  private @Nullable Path file;

  @Option(
      names = "--pass-pipeline",
      paramLabel = "P",
      description = "The passes to run, as in 'a,func.func(b{option=value},c)'. Default: none.")
  private String passes = "";

  @Option(
      names = "--devices",
      paramLabel = "D",
      description =
          "The runtime's devices, as for place. They are written to the module's tf.devices, and"
              + " each pass is told of them.")
  private @Nullable String devices;

  @Option(
      names = "--by-priority",
      description = "First run every pass that has a priority, lowest first.")
  private boolean byPriority;

  @Option(names = "--list-passes", description = "Describe each pass and its options.")
  private boolean listPasses;

  @Option(
      names = "--emit",
      paramLabel = "KIND",
      description =
          "mlir (default), or graphdef for a tf_executor module. A GraphDef is text if OUT ends in"
              + " .pbtxt or is standard output, and otherwise binary.")
  private Emit emit = Emit.MLIR;

  @Option(names = "--generic", description = "Print every op in MLIR's generic form.")
  private boolean generic;

  @Option(names = "--locations", description = "Print the location of each op.")
  private boolean locations;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "Write to a file. It is not written if a pass fails.")
  private Path output = STANDARD_STREAM;

  @Mixin private ProgramInput programs = new ProgramInput();

  @Mixin private Stats stats = new Stats();

  @Override
  public Status run(Console console) {
    PassRegistry registry = BuiltinPasses.registry().load(Pass.class.getClassLoader());
    if (listPasses) {
      registry.passes().forEach(pass -> describe(pass, console));
      return Status.SUCCESS;
    }
    Path input =
        Optional.ofNullable(file)
            .orElseThrow(
                () -> new InputException("FILE", "is required; give - for standard input"));
    if (emit == Emit.GRAPHDEF && (generic || locations || programs.isSplit())) {
      throw new InputException(
          "--emit graphdef", "does not go with --generic, --locations or --split-input-file");
    }
    Pipeline named = registry.parse(passes);
    Pipeline pipeline = byPriority ? registry.byPriority().then(named) : named;
    if (!input.equals(STANDARD_STREAM) && !output.equals(STANDARD_STREAM)) {
      OutputFiles.requireApart(output, input);
    }
    Optional<Cluster> cluster = Optional.ofNullable(devices).map(Cluster::parse);
    List<Supplier<Program>> parts = stats.reading(() -> parts(input, console));
    // A part that is unreadable, or on which a pass fails, leaves an empty place.
    List<@Nullable OpGraph> results = Arrays.asList(new OpGraph[parts.size()]);
    Status status =
        ProgramInput.forEach(
            parts,
            stats,
            console,
            (program, number) -> {
              if (!runPasses(pipeline, cluster, program.graph(), console)) {
                return Status.FINDINGS;
              }
              if (emit == Emit.GRAPHDEF) {
                writeGraphDef(program, input, console);
              } else {
                results.set(number - 1, program.graph());
              }
              return Status.SUCCESS;
            });
    if (results.stream().anyMatch(Objects::nonNull)) {
      write(results, input, console);
    }
    stats.print(console);
    return status;
  }

  private List<Supplier<Program>> parts(Path input, Console console) {
    return input.equals(STANDARD_STREAM)
        ? programs.parts(InputFiles.bytes(console.in(), STANDARD_INPUT), STANDARD_INPUT)
        : programs.parts(input);
  }

  /** Returns whether every pass succeeded. */
  private boolean runPasses(
      Pipeline pipeline, Optional<Cluster> cluster, OpGraph graph, Console console) {
    Pipeline.Outcome outcome =
        stats.solving(
            () -> cluster.isPresent() ? pipeline.run(graph, cluster.get()) : pipeline.run(graph));
    outcome.remarks().forEach(remark -> remark.lines().forEach(console::message));
    stats.add("visits", outcome.visits());
    stats.add("passes", outcome.ran());
    stats.add("fallbacks", outcome.fallbacks());
    return !outcome.failed();
  }

  private void writeGraphDef(Program program, Path input, Console console) {
    ExportedGraph exported = GraphDefExporter.export(program);
    if (output.equals(STANDARD_STREAM)) {
      exported.print(console.out());
    } else {
      exported.write(output, Model.originalsOf(input));
    }
    exported
        .warnings()
        .forEach(warning -> console.message("warning: " + Escapes.terminal(warning)));
  }

  private void write(List<@Nullable OpGraph> results, Path input, Console console) {
    if (output.equals(STANDARD_STREAM)) {
      print(results, console.out());
    } else {
      OutputFiles.write(
          output,
          Model.originalsOf(input),
          out -> {
            Writer text = new OutputStreamWriter(out, UTF_8);
            print(results, text);
            text.flush();
          });
    }
  }

  private void print(List<@Nullable OpGraph> results, Writer out) {
    // Without the names of its nodes, a model's text could not be written as a GraphDef again.
    boolean hasModel =
        results.stream()
            .anyMatch(graph -> graph != null && ModelAttributes.mainGraph(graph).isPresent());
    MlirPrinter.Option[] style =
        Stream.of(MlirPrinter.Option.values())
            .filter(
                option ->
                    switch (option) {
                      case GENERIC -> generic;
                      case LOCATIONS -> locations;
                      case NAMES -> hasModel;
                    })
            .toArray(MlirPrinter.Option[]::new);
    MlirPrinter.printParts(results, out, style);
  }

  private static void describe(Pass pass, Console console) {
    String scope =
        switch (pass.scope()) {
          case MODULE -> "on modules";
          case FUNCTION -> "on functions";
          case ANY -> "on modules or functions";
        };
    String priority = pass.priority().isPresent() ? ", priority " + pass.priority().getAsInt() : "";
    console.result(pass.name() + " (" + scope + priority + ")");
    console.result("    " + Escapes.terminal(pass.description()));
    for (PassOption<?> option : pass.options()) {
      String setting = "{" + option.name() + "=" + option.byDefault() + "}";
      console.result("    " + Escapes.terminal(setting + " " + option.description()));
    }
  }
}
