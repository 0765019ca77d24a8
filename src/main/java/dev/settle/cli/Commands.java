package dev.settle.cli;

import java.util.List;

/** The commands, in the order in which the help lists them. */
final class Commands {
  static final List<Class<? extends Subcommand>> ALL =
      List.of(
          AnalyzeCommand.class,
          PlaceCommand.class,
          CheckCommand.class,
          FixCommand.class,
          JitCommand.class,
          ShardCommand.class,
          OptCommand.class,
          PlanCommand.class,
          ScoreCommand.class,
          ExportCommand.class,
          SweepCommand.class,
          ReportCommand.class);

  private Commands() {}

  /** Returns the command of that name, or all if there is none. */
  static List<Class<? extends Subcommand>> namedOrAll(String name) {
    for (Class<? extends Subcommand> command : ALL) {
      if (command.getSimpleName().equalsIgnoreCase(name + "Command")) {
        return List.of(command);
      }
    }
    return ALL;
  }
}
