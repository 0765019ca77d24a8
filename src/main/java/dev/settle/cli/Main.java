package dev.settle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.cli.Subcommand.Status;
import dev.settle.io.Version;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code settle} command. */
@Command(
    name = "settle",
    description =
        "Runs dataflow analyses on MLIR and TensorFlow programs, and tells where each op runs.",
    version = "settle " + Version.NUMBER,
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    footer = {"", "Example:", "  settle analyze examples/towers.pb"})
public final class Main {
  private Main() {}

  /** Runs one command and exits with its status. */
  public static void main(String[] args) {
    Console console = setUpProcess();
    Preloader.startFor(args.length == 0 ? "" : args[0]);
    System.exit(run(console, args));
  }

  /** Returns the console of the standard streams. */
  @SuppressWarnings("SystemConsoleNull") // On JDK 17 and 25 it is null without a terminal.
  static Console setUpProcess() {
    // Messages are in English, so their numbers are too.
    Locale.setDefault(Locale.ROOT);
    // No option has such a type, and picocli would load them all at each start.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    boolean interactive = System.console() != null;
    boolean colour = interactive && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    PrintWriter out = writer(new StandardOutput(new FileOutputStream(FileDescriptor.out)));
    PrintWriter err = writer(new FileOutputStream(FileDescriptor.err));
    return new Console(System.in, out, err, interactive, colour);
  }

  static PrintWriter writer(OutputStream stream) {
    return new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16));
  }

  @SuppressWarnings("EnumOrdinal") // The order of Status is the exit status.
  static int run(Console console, String... args) {
    try {
      Status status = execute(console, args);
      console.out().flush();
      return status.ordinal();
    } catch (ParameterException usage) {
      console.complain(usage.getMessage());
      UnmatchedArgumentException.printSuggestions(usage, console.err());
      String command = usage.getCommandLine().getCommandSpec().qualifiedName();
      console.message("Run '" + command + " --help' for the options.");
    } catch (RuntimeException | Error thrown) {
      // Left to the JVM, this would exit with 1, which means that the input has errors.
      Failure.of(thrown).report(console);
    } finally {
      console.err().flush();
    }
    return Status.BAD_INPUT.ordinal();
  }

  // Picocli's class files are old, and JDK 17 leaves those that a lambda names out of the archive.
  // So these are classes, and no method reference names one of picocli's methods.

  private record FormatConverter(List<Format> accepted) implements ITypeConverter<Format> {
    @Override
    public Format convert(String word) {
      return Format.parse(word, accepted);
    }
  }

  private static final class PathConverter implements ITypeConverter<Path> {
    /** An empty name is most often a shell variable that was never set. */
    @Override
    public Path convert(String name) {
      if (name.isEmpty()) {
        throw new TypeConversionException("the file's name is empty");
      }
      try {
        return Path.of(name);
      } catch (InvalidPathException unnamable) {
        throw new TypeConversionException(Failure.cannotName(unnamable));
      }
    }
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
    CommandLine line = new CommandLine(new Main());
    for (Class<? extends Subcommand> command : Commands.namedOrAll(wanted)) {
      line.addSubcommand(command);
    }
    for (CommandLine command : line.getSubcommands().values()) {
      Subcommand subcommand = command.getCommand();
      command.registerConverter(Format.class, new FormatConverter(subcommand.formats()));
    }
    if (wanted.equals("help")) {
      line.addSubcommand(new HelpCommand());
    }
    line.registerConverter(Path.class, new PathConverter());
    return line.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
  }
}
