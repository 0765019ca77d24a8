package dev.settle.cli.options;

import dev.settle.dataflow.Solver;
import dev.settle.facts.Survey;
import dev.settle.graph.InputException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose analyses and how they are solved. */
public final class AnalysisOptions {
  private static final String ALL_CONTEXTS = "all";

  /** The names that the help lists. */
  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Survey.names().iterator();
    }
  }

  @Option(
      names = "--analysis",
      paramLabel = "NAME",
      split = ",",
      completionCandidates = Names.class,
      description =
          "One or more of: ${COMPLETION-CANDIDATES}. The default is location,demand. For a program that names no device, text shows constants,ranges,liveness, and a page ranges,liveness.")
  private List<String> names = List.of();

  @Option(
      names = "--context",
      paramLabel = "N",
      description =
          "Keep the callers of a function apart, to a depth of N calls (default 0). 'all' is any depth, for the analyses of devices, resources and uniformity.")
  private @Nullable String context;

  /** Returns whether either option is given. */
  public boolean areGiven() {
    return !names.isEmpty() || context != null;
  }

  /** Returns the chosen analyses, each once. There are none if the default is wanted. */
  public List<String> names() {
    for (String name : names) {
      if (!Survey.names().contains(name.strip())) {
        String known = String.join(", ", Survey.names());
        throw new InputException("--analysis", "there is no '" + name + "'; choose from " + known);
      }
    }
    return names.stream().map(String::strip).distinct().toList();
  }

  /** Returns whether calls are to be matched at any depth. */
  public boolean wantsAllContexts() {
    return ALL_CONTEXTS.equals(context);
  }

  /** Returns a solver with the chosen context. */
  public Solver solver() {
    if (context == null) {
      return new Solver();
    }
    if (wantsAllContexts()) {
      return new Solver().withAllContexts();
    }
    int depth;
    try {
      depth = Integer.parseInt(context);
    } catch (NumberFormatException notANumber) {
      throw new InputException(
          "--context", "must be a number of calls or 'all', not '" + context + "'");
    }
    if (depth < 0) {
      throw new InputException("--context", "cannot be negative");
    }
    return new Solver().withContext(depth);
  }
}
