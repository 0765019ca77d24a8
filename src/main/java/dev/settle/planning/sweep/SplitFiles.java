package dev.settle.planning.sweep;

import dev.settle.io.InputFiles;
import dev.settle.planning.Budget;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.Json;
import dev.settle.planning.formats.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finished splits as a method: a file for each run, found in a folder or by a pattern.
 *
 * @param patterns for each graph's name, a path that may have placeholders such as {@code {seed}}
 * @param stems the names of the experiment's graph files, without folder and extension
 */
record SplitFiles(Path folder, Map<String, String> patterns, Set<String> stems)
    implements Method.Source {
  static final String PREFIX = "splits:";

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]*)}");
  private static final List<String> PLACEHOLDERS =
      List.of("graph", "name", "cluster", "objective", "seed");

  private record Stored(String name, Supplier<Plan> plan) implements Planner {
    @Override
    public Plan plan(Problem problem, Budget budget) {
      return plan.get();
    }
  }

  /** Reads a path that follows {@code prefix}, or an object with a path for each graph. */
  static SplitFiles read(Json value, String prefix, Path folder, List<GraphInput> inputs) {
    Map<String, String> patterns = new HashMap<>();
    if (value.isObject()) {
      value.requireOnly(inputs.stream().map(GraphInput::graph).distinct().toArray(String[]::new));
      value.keys().forEach(graph -> patterns.put(graph, pattern(value.get(graph), "", folder)));
    } else {
      String pattern = pattern(value, prefix, folder);
      if (!pattern.contains("{")
          && Files.isRegularFile(folder.resolve(pattern))
          && inputs.stream().map(GraphInput::graph).distinct().count() > 1) {
        throw value.error("is one file for several graphs; give a folder, or put {graph} in it");
      }
      inputs.forEach(input -> patterns.put(input.graph(), pattern));
    }
    return new SplitFiles(
        folder, patterns, inputs.stream().map(SplitFiles::stem).collect(Collectors.toSet()));
  }

  private static String pattern(Json value, String prefix, Path folder) {
    String pattern = value.text().substring(prefix.length()).strip();
    if (pattern.isEmpty()) {
      throw value.error("needs a folder, or a pattern such as splits/{graph}.json");
    }
    // This refuses what cannot be a path.
    Experiment.parsed(value, folder::resolve);
    for (MatchResult placeholder : PLACEHOLDER.matcher(pattern).results().toList()) {
      if (!PLACEHOLDERS.contains(placeholder.group(1))) {
        throw value.error(
            "unknown placeholder %s; choose from {%s}"
                .formatted(placeholder.group(), String.join("}, {", PLACEHOLDERS)));
      }
    }
    return pattern;
  }

  @Override
  public String digest(GraphInput input, Goal goal, long seed) {
    try {
      Path file = find(input, goal, seed);
      return Digest.of(List.of(String.valueOf(file.getFileName()), Digest.orEmpty(file)));
    } catch (NoPlanException missing) {
      // The run reports the cause, and is repeated once that changes.
      return Digest.of(List.of(String.valueOf(missing.getMessage())));
    }
  }

  @Override
  public Planner planner(Workload workload, GraphInput input, Goal goal, long seed) {
    Path file = find(input, goal, seed);
    return new Stored(PREFIX + file, () -> workload.readSplit(file).requirePlan());
  }

  private Path find(GraphInput input, Goal goal, long seed) {
    String pattern = patterns.get(input.graph());
    if (pattern == null) {
      throw new NoPlanException("no split: none is listed for " + input.graph());
    }
    Map<String, String> values =
        Map.of(
            "graph", stem(input),
            "name", input.graph(),
            "cluster", input.cluster(),
            "objective", goal.name(),
            "seed", Long.toString(seed));
    String name =
        PLACEHOLDER
            .matcher(pattern)
            .replaceAll(key -> Matcher.quoteReplacement(values.getOrDefault(key.group(1), "")));
    if (name.indexOf('\0') >= 0 || !Files.exists(folder.resolve(name))) {
      throw new NoPlanException("no split: " + name + " does not exist");
    }
    Path path = folder.resolve(name);
    boolean isSavedModel = Files.exists(path.resolve("saved_model.pb"));
    return Files.isDirectory(path) && !isSavedModel ? findIn(path, name, input) : path;
  }

  /** Takes STEM.json, or else the one file with a word after the stem, as in STEM_expert.json. */
  private Path findIn(Path directory, String shown, GraphInput input) {
    String stem = stem(input);
    Path exact = directory.resolve(stem + ".json");
    boolean isGraph =
        exact.toAbsolutePath().normalize().equals(input.file().toAbsolutePath().normalize());
    if (Files.exists(exact) && !isGraph) {
      return exact;
    }
    Pattern withWord = Pattern.compile(Pattern.quote(stem) + "[._-][\\p{L}-]+\\.json");
    List<String> names;
    try (Stream<Path> files = Files.list(directory)) {
      names =
          files
              .map(file -> String.valueOf(file.getFileName()))
              .filter(name -> withWord.matcher(name).matches() && !isOfAnotherGraph(name, stem))
              .sorted()
              .toList();
    } catch (IOException failure) {
      throw new NoPlanException("no split: " + shown + ": " + InputFiles.reason(failure));
    }
    if (names.isEmpty()) {
      throw new NoPlanException(
          "no split: %s has neither %s.json nor %s_WORD.json".formatted(shown, stem, stem));
    }
    if (names.size() > 1) {
      throw new NoPlanException(
          "several splits: %s has %s; pick one with a pattern such as {graph}%s"
              .formatted(shown, String.join(", ", names), names.get(0).substring(stem.length())));
    }
    return directory.resolve(names.get(0));
  }

  private boolean isOfAnotherGraph(String name, String stem) {
    return stems.stream()
        .anyMatch(other -> other.length() > stem.length() && name.startsWith(other));
  }

  private static String stem(GraphInput input) {
    return String.valueOf(input.file().getFileName()).replaceFirst("\\.\\w+$", "");
  }
}
