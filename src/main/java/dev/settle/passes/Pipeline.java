package dev.settle.passes;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.dialect.core.FuncDialect;
import dev.settle.placer.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Passes in order, each with its options and its nesting. It is immutable and can run again. */
public final class Pipeline {
  /** The nesting that stands for both modules and functions. */
  static final String ANY = "any";

  /**
   * How a run ended.
   *
   * @param remarks the warnings and notes in order, and last the error if there was one
   * @param ran how many passes succeeded
   * @param fallbacks how many failed and were undone
   * @param visits how many visits the passes' solves made
   */
  public record Outcome(List<Remark> remarks, int ran, int fallbacks, long visits) {
    /** Copies the list. */
    public Outcome {
      remarks = List.copyOf(remarks);
    }

    /** Returns whether a pass stopped the run, which may have left the graph half edited. */
    public boolean failed() {
      return remarks.stream().anyMatch(remark -> remark.severity() == Remark.Severity.ERROR);
    }
  }

  /** One pass, under the kinds of op that it is nested in, outermost first. */
  record Stage(Pass pass, List<String> nesting, Map<String, String> options) {
    List<Op> targets(OpGraph graph) {
      List<Op> targets = List.of(graph.module());
      for (String kind : nesting) {
        targets =
            targets.stream()
                .flatMap(outer -> children(outer).stream())
                .filter(op -> op.is(kind) || (kind.equals(ANY) && isAnchor(op)))
                .toList();
      }
      return switch (pass.scope()) {
        case ANY -> targets;
        case MODULE -> targets.stream().filter(op -> op.is(OpGraph.MODULE)).toList();
        case FUNCTION ->
            targets.stream()
                .flatMap(op -> (op.is(FuncDialect.FUNC) ? List.of(op) : children(op)).stream())
                .filter(op -> op.is(FuncDialect.FUNC))
                .toList();
      };
    }

    private static boolean isAnchor(Op op) {
      return op.is(FuncDialect.FUNC) || op.is(OpGraph.MODULE);
    }
  }

  private final List<Stage> stages;

  Pipeline(List<Stage> stages) {
    this.stages = List.copyOf(stages);
  }

  /** Returns the ops directly in a module or function. */
  static List<Op> children(Op op) {
    List<Op> children = new ArrayList<>();
    op.regions().forEach(region -> region.blocks().forEach(block -> block.forEach(children::add)));
    return children;
  }

  /** Returns the passes in the order in which they run. */
  public List<Pass> passes() {
    return stages.stream().map(Stage::pass).toList();
  }

  /** Returns a pipeline that runs this one and then {@code next}. */
  public Pipeline then(Pipeline next) {
    List<Stage> both = new ArrayList<>(stages);
    both.addAll(next.stages);
    return new Pipeline(both);
  }

  /** Runs the passes on a valid graph, with no knowledge of the runtime's devices. */
  public Outcome run(OpGraph graph) {
    return new PipelineRun(graph, Optional.empty()).run(stages);
  }

  /** Runs the passes on a valid graph that is meant for the given devices. */
  public Outcome run(OpGraph graph, Cluster devices) {
    return new PipelineRun(graph, Optional.of(devices)).run(stages);
  }
}
