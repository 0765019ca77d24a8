package dev.settle.passes;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.dialect.core.FuncDialect;
import dev.settle.passes.Remark.Severity;
import dev.settle.placer.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What one run of a pass works on, and where it reports. The lists that it gives are copies. */
public final class PassContext {
  private final PipelineRun run;
  private final List<Op> targets;
  private final Map<String, String> options;

  // The last walk, which holds until the graph is edited.
  private final List<Op> walked = new ArrayList<>();
  private long walkedVersion = -1;

  PassContext(PipelineRun run, List<Op> targets, Map<String, String> options) {
    this.run = run;
    this.targets = List.copyOf(targets);
    this.options = options;
  }

  /** Returns the whole graph. A pass may read all of it, but edits only its targets. */
  public OpGraph graph() {
    return run.graph();
  }

  /** Returns the runtime's devices, if they are known. */
  public Optional<Cluster> devices() {
    return run.devices();
  }

  /** Returns the modules or functions to work on, in text order. */
  public List<Op> targets() {
    return targets;
  }

  /** Returns the functions with a body that are targets, or lie directly in one. */
  public List<Func> functions() {
    List<Func> functions = new ArrayList<>();
    for (Op target : targets) {
      List<Op> candidates =
          target.is(FuncDialect.FUNC) ? List.of(target) : Pipeline.children(target);
      candidates.forEach(op -> Func.of(op).filter(Func::hasBody).ifPresent(functions::add));
    }
    return functions;
  }

  /** Returns the targets and all in them, in text order but each op after those in its regions. */
  public List<Op> walk() {
    if (walkedVersion != graph().version()) {
      walked.clear();
      targets.forEach(target -> walked.addAll(target.postOrder()));
      walkedVersion = graph().version();
    }
    return new ArrayList<>(walked);
  }

  /** Returns the ops of the {@link #walk()} that are of one kind, such as {@code tf.Const}. */
  public List<Op> walk(String kind) {
    List<Op> ops = walk();
    ops.removeIf(op -> !op.is(kind));
    return ops;
  }

  /** Returns the value that the pipeline gives to one of the pass's options, or its default. */
  public <T> T option(PassOption<T> option) {
    return Optional.ofNullable(options.get(option.name()))
        .flatMap(option.parser())
        .orElse(option.byDefault());
  }

  /** Solves analyses on the whole graph with the default solver. */
  public Solution solve(Analysis<?>... analyses) {
    return solve(new Solver(), analyses);
  }

  /** Solves analyses on the whole graph, and counts the visits in the pipeline's outcome. */
  public Solution solve(Solver solver, Analysis<?>... analyses) {
    Solution solution = solver.solve(graph(), analyses);
    run.countVisits(solution.visits());
    return solution;
  }

  /**
   * Returns the pipeline's one instance of {@code kind}, such as the identities of resources. It is
   * built anew only if the graph was edited since it was last built.
   */
  public <T> T shared(Class<T> kind, Supplier<T> build) {
    return run.shared(kind, build);
  }

  /** Reports a warning about an op, with the notes that explain it. The pipeline goes on. */
  public void warn(Op op, String message, List<Remark> notes) {
    run.report(Remark.at(op, Severity.WARNING, Remark.about(op, message), notes));
  }
}
