package dev.settle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.cli.Subcommand.Status;
import dev.settle.graph.InputException;
import dev.settle.io.Escapes;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code settle} command. */
@Command(
    name = "settle",
    description = "Tells where each op of a TensorFlow or MLIR model runs, and why.",
    version = "settle 0.1.0",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    footer = {"", "Example:", "  settle analyze examples/towers.pb"})
public final class Main {
  private Main() {}

  /** Runs one command and exits with its status. */
  @SuppressWarnings("SystemConsoleNull") // On JDK 17 and 25 it is null without a terminal.
  public static void main(String[] args) {
    boolean interactive = System.console() != null;
    boolean colour = interactive && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    Console console =
        new Console(
            System.in, writer(FileDescriptor.out), writer(FileDescriptor.err), interactive, colour);
    System.exit(run(console, args));
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(
        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), 1 << 16));
  }

  @SuppressWarnings("EnumOrdinal") // The order of Status is the exit status.
  static int run(Console console, String... args) {
    try {
      return execute(console, args).ordinal();
    } catch (ParameterException usage) {
      console.message("settle: " + Escapes.terminal(String.valueOf(usage.getMessage())));
      UnmatchedArgumentException.printSuggestions(usage, console.err());
      String command = usage.getCommandLine().getCommandSpec().qualifiedName();
      console.message("Run '" + command + " --help' for the options.");
    } catch (InputException unusable) {
      console.message("settle: " + Escapes.terminal(String.valueOf(unusable.getMessage())));
    } catch (OutOfMemoryError full) {
      console.message("settle: out of memory. Give the JVM more, as in SETTLE_JAVA_OPTS=-Xmx16g.");
    } finally {
      console.out().flush();
      console.err().flush();
    }
    return Status.BAD_INPUT.ordinal();
  }

  private static Status execute(Console console, String... args) {
    CommandLine line = commandLine(args.length == 0 ? "" : args[0]);
    line.setOut(console.out()).setErr(console.err());
    line.setColorScheme(CommandLine.Help.defaultColorScheme(console.colour() ? Ansi.ON : Ansi.OFF));
    ParseResult parsed = line.parseArgs(args);
    if (CommandLine.printHelpIfRequested(parsed)) {
      return Status.SUCCESS;
    }
    if (!parsed.hasSubcommand()) {
      line.usage(console.err());
      return Status.BAD_INPUT;
    }
    return ((Subcommand) parsed.subcommand().commandSpec().userObject()).run(console);
  }

  /** Reading a command's annotations is slow, so only the one that is asked for is read. */
  static CommandLine commandLine(String wanted) {
    List<Class<? extends Subcommand>> named =
        Commands.ALL.stream()
            .filter(command -> command.getSimpleName().equalsIgnoreCase(wanted + "Command"))
            .toList();
    CommandLine line = new CommandLine(new Main());
    (named.isEmpty() ? Commands.ALL : named).forEach(line::addSubcommand);
    return line.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
  }
}
