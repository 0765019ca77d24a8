package dev.settle.cli;

import dev.settle.io.OutputFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the script that completes commands and options in bash and zsh. The build runs this. */
public final class Completion {
  private Completion() {}

  /** Takes the file to write. */
  public static void main(String[] args) {
    OutputFiles.writeText(Path.of(args[0]), script());
  }

  static String script() {
    CommandLine line = Main.commandLine("");
    line.getSubcommands().values().forEach(each -> spellAsTheHelpDoes(each.getCommandSpec()));
    return AutoComplete.bash("settle", line);
  }

  /** Picocli would offer an enum's constants in capitals. */
  private static void spellAsTheHelpDoes(CommandSpec command) {
    for (OptionSpec option : List.copyOf(command.options())) {
      if (option.type().isEnum()) {
        List<String> words =
            choices(command, option).stream()
                .map(constant -> constant.toString().toLowerCase(Locale.ROOT))
                .toList();
        command.remove(option).addOption(option.toBuilder().completionCandidates(words).build());
      }
    }
  }

  private static List<?> choices(CommandSpec command, OptionSpec option) {
    if (option.type() == Format.class) {
      return ((Subcommand) command.userObject()).formats();
    }
    return Arrays.asList(option.type().getEnumConstants());
  }
}
