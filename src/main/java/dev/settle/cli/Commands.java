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
}
