package dev.settle.passes.builtin.tpu;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Chain;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Step;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.lattice.device.DeviceInfoCache;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.passes.PassContext;
import dev.settle.passes.Remark;
import dev.settle.passes.builtin.support.RemarkChains;
import java.util.ArrayList;
import java.util.List;

/** Warns of ops whose results a backward analysis wants on several devices, and shows why. */
final class Conflicts {
  /** One explanation may search the whole graph, so the time stays linear only with a limit. */
  private static final int MOST_EXPLAINED = 100;

  private final PassContext context;
  private final Solution solution;
  private final Analysis<DeviceSet> analysis;
  private final DeviceInfoCache names;
  private int reported;

  Conflicts(
      PassContext context, Solution solution, Analysis<DeviceSet> analysis, DeviceInfoCache names) {
    this.context = context;
    this.solution = solution;
    this.analysis = analysis;
    this.names = names;
  }

  void report(Op op, DeviceSet devices) {
    reported++;
    List<Remark> notes = reported <= MOST_EXPLAINED ? chains(op) : List.of();
    if (reported == MOST_EXPLAINED + 1) {
      String limit = "only the first " + MOST_EXPLAINED + " conflicts are shown with their chains";
      notes = List.of(Remark.note(op, limit));
    }
    String message = "is left as it is: a conflict, since its results are executed on ";
    context.warn(op, message + quoted(devices), notes);
  }

  private List<Remark> chains(Op op) {
    List<Remark> notes = new ArrayList<>();
    DeviceSet shown = DeviceSet.EMPTY;
    for (Value result : op.results()) {
      if (shown.containsAll(solution.get(analysis, result))) {
        continue;
      }
      for (Chain<DeviceSet> chain : solution.why(analysis, result)) {
        if (!shown.containsAll(chain.origin().fact())) {
          shown = shown.union(chain.origin().fact());
          notes.addAll(RemarkChains.abridged(notes(chain)));
        }
      }
    }
    return notes;
  }

  /** The fact went backward, so the chain reads from its end: the way that the data goes. */
  private List<Remark> notes(Chain<DeviceSet> chain) {
    List<Step<DeviceSet>> steps = chain.steps();
    List<Remark> notes = new ArrayList<>();
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step<DeviceSet> step = steps.get(i);
      String end = i == 0 ? ", which executes on " + quoted(step.fact()) : "";
      notes.add(Remark.note(step.op(), step.value() + " goes to '" + step.op().name() + "'" + end));
    }
    return notes;
  }

  private String quoted(DeviceSet devices) {
    return names.names(devices).makeString("'", "' and '", "'");
  }
}
