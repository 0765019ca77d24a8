package dev.settle.planning.sweep;

import dev.settle.planning.Planner;
import dev.settle.planning.external.ExecPlanner;
import dev.settle.planning.formats.Json;
import dev.settle.planning.run.Limit;
import dev.settle.planning.run.Methods;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the entries of an experiment's {@code methods}: planners, commands and finished splits. */
final class MethodEntries {
  private final Methods known;
  private final Path folder;
  private final List<GraphInput> inputs;
  private final Limit limit;
  private final int threads;
  private final List<String> commands = new ArrayList<>();

  MethodEntries(Methods known, Path folder, List<GraphInput> inputs, Limit limit, int threads) {
    this.known = known;
    this.folder = folder;
    this.inputs = inputs;
    this.limit = limit;
    this.threads = threads;
  }

  /** Returns the commands of the entries that have been read. */
  List<String> commands() {
    return List.copyOf(commands);
  }

  Method read(Json entry) {
    if (!entry.isObject()) {
      return ofText(entry);
    }
    entry.requireOnly("name", "exec", "timeout", "files", "splits");
    if (entry.has("exec") == entry.has("splits")) {
      throw entry.error("needs either \"exec\" or \"splits\"");
    }
    if (entry.has("splits")) {
      entry.requireOnly("name", "splits");
      Json splits = entry.get("splits");
      String name =
          entry.has("name") || splits.isObject() ? label(entry) : SplitFiles.PREFIX + splits.text();
      return method(name, SplitFiles.read(splits, "", folder, inputs));
    }
    ExecPlanner command = Experiment.parsed(entry.get("exec"), ExecPlanner::of);
    if (entry.has("name")) {
      command = command.withName(label(entry));
    }
    if (entry.has("timeout")) {
      Json timeout = entry.get("timeout");
      command = command.withTimeout(Limit.Time.parse(timeout.text(), timeout.where()).length());
    }
    List<Json> files = entry.find("files").map(Json::list).orElse(List.of());
    return ofCommand(command, files.stream().map(this::existing).toList());
  }

  private Method ofText(Json entry) {
    if (entry.text().startsWith(SplitFiles.PREFIX)) {
      return method(entry.text(), SplitFiles.read(entry, SplitFiles.PREFIX, folder, inputs));
    }
    Planner planner = Experiment.parsed(entry, known::named);
    return planner instanceof ExecPlanner command
        ? ofCommand(command, List.of())
        : method(planner.name(), Method.Code.of(planner));
  }

  private Method ofCommand(ExecPlanner command, List<Path> files) {
    commands.add(command.command());
    return method(command.name(), Method.Code.of(command.withDirectory(folder), files));
  }

  private Method method(String name, Method.Source source) {
    return new Method(name, source, limit, threads);
  }

  private static String label(Json entry) {
    Json name = entry.get("name");
    if (name.text().isBlank()) {
      throw name.error("is empty");
    }
    return name.text().strip();
  }

  private Path existing(Json name) {
    Path file = Experiment.parsed(name, folder::resolve);
    if (!Files.exists(file)) {
      throw name.error(file + " does not exist");
    }
    return file;
  }
}
