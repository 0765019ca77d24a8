package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

class FormatTest {
  @Test
  void eachCommandTakesExactlyTheFormatsThatItsHelpNames() {
    CommandLine line = Main.commandLine("");
    for (CommandLine command : line.getSubcommands().values()) {
      OptionSpec option = command.getCommandSpec().findOption("--format");
      if (option == null) {
        continue;
      }
      for (Format format : Format.values()) {
        String word = format.name().toLowerCase(Locale.ROOT);
        String[] args = {command.getCommandName(), "--format", word, "--help"};
        if (option.description()[0].contains(word)) {
          line.parseArgs(args);
          assertEquals(format, option.getValue());
        } else {
          assertThrows(ParameterException.class, () -> line.parseArgs(args), word);
        }
      }
    }
  }
}
