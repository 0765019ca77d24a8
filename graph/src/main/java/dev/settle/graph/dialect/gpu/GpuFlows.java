package dev.settle.graph.dialect.gpu;

import static dev.settle.graph.flow.Guard.ALWAYS;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.OpFlow;
import java.util.List;
import java.util.Optional;

/** The flow of launches, and of the other ops of {@code gpu} that have regions. */
final class GpuFlows {
  private GpuFlows() {}

  static Optional<OpFlow> of(String opName) {
    OpFlow flow =
        switch (opName) {
          case GpuDialect.LAUNCH -> GpuFlows::launch;
          case "gpu.launch_func" -> GpuFlows::launchKernel;
          case "gpu.all_reduce" -> new Reduction();
          case GpuDialect.FIRST_LANE -> GpuFlows::firstLane;
          default -> null;
        };
    return Optional.ofNullable(flow);
  }

  /** The body runs once for each thread, of which there may be none. */
  private static void launch(Op op, Edges edges) {
    edges.runsInParallel();
    Launch launch = new Launch(op);
    Block body = op.region(0).entry();
    Edges.Edge start = edges.enter(op, body, ALWAYS);
    for (Launch.Level level : launch.levels()) {
      start.carry(launch.sizes(level), Flows.drop(body.arguments(), level.firstSize));
      edges.alsoReads(launch.sizes(level));
    }
    edges.leave(op, ALWAYS);
    for (Op exit : op.region(0).exits()) {
      edges.enter(exit, body, ALWAYS);
      edges.leave(exit, ALWAYS);
    }
  }

  private static void launchKernel(Op op, Edges edges) {
    edges.runsInParallel();
    Optional<Func> kernel = Flows.callee(op, "kernel", edges);
    if (kernel.isEmpty()) {
      return;
    }
    Launch launch = new Launch(op);
    List<Use> arguments = launch.kernelArguments();
    List<Type> passed = arguments.stream().map(use -> use.value().type()).toList();
    Edges.Edge start = edges.enter(op, kernel.get().entry(), ALWAYS);
    // A kernel may be lowered before its launch is, and then takes the same data in other types.
    boolean fits = passed.equals(kernel.get().type().inputs().castToList());
    List<Use> sources = fits ? launch.sizes(Launch.Level.THREADS) : op.inputs();
    if (fits) {
      start.carry(arguments, kernel.get().arguments());
    }
    // What is left of a kernel that fits are its buffers, which the launch makes for its threads.
    for (Value parameter : Flows.drop(kernel.get().arguments(), fits ? arguments.size() : 0)) {
      sources.forEach(source -> start.derive(source, parameter));
    }
    launch.levels().forEach(level -> edges.alsoReads(launch.sizes(level)));
    kernel.get().returns().forEach(exit -> edges.leave(exit, ALWAYS));
    edges.leave(op, ALWAYS);
    if (op.resultCount() > 0) {
      // The token comes from the runtime, and not from the kernel.
      edges.callsUnseenCode();
    }
  }

  /** The body combines the values of threads, and its own results, in any order. */
  private static final class Reduction implements OpFlow {
    @Override
    public boolean appliesTo(Op op) {
      return !op.region(0).isEmpty();
    }

    @Override
    public void describe(Op op, Edges edges) {
      combine(op, op, edges);
      op.region(0).exits().forEach(exit -> combine(op, exit, edges));
    }
  }

  private static void combine(Op op, Op from, Edges edges) {
    Block body = op.region(0).entry();
    Edges.Edge again = edges.enter(from, body, ALWAYS);
    body.arguments().forEach(argument -> again.carry(from.inputs(), List.of(argument)));
    edges.leave(from, ALWAYS).carry(from.inputs(), op.results());
  }

  private static void firstLane(Op op, Edges edges) {
    Block body = op.region(0).entry();
    distribute(edges.enter(op, body, ALWAYS), Flows.drop(op.inputs(), 1), body.arguments());
    for (Op exit : op.region(0).exits()) {
      distribute(edges.leave(exit, ALWAYS), exit.inputs(), op.results());
    }
  }

  /** A vector that changes its type is gathered from all lanes, or is dealt out among them. */
  private static void distribute(Edges.Edge edge, List<Use> sources, List<Value> targets) {
    for (int i = 0; i < Math.min(sources.size(), targets.size()); i++) {
      if (sources.get(i).value().type().equals(targets.get(i).type())) {
        edge.carry(sources.get(i), targets.get(i));
      } else {
        edge.derive(sources.get(i), targets.get(i));
      }
    }
  }
}
