package dev.settle.planning.profile;

import static dev.settle.planning.profile.ModelOps.NONE;

import dev.settle.tensorflow.CallKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which op of a model each run of one step belongs to. */
final class Attribution {
  /** What a recorded node's time is for. */
  sealed interface Target {}

  /** One op, and whatever was fused into it. */
  record OneOp(int op) implements Target {}

  /** The ops of an XLA cluster, where the profile names them. */
  record NamedOps(List<Integer> ops) implements Target {}

  /** Those ops of some scopes that have no run of their own, such as those that XLA compiled. */
  record RestOf(List<Integer> scopes) implements Target {}

  /** Nothing of this model. */
  record Unmatched() implements Target {}

  /** A recorded node, as it ran for one target. */
  record Key(Target target, String name) {}

  private record Launch(int caller, String name) {}

  /** On a GPU, Grappler swaps such a function for another, as it does a Keras LSTM for cuDNN. */
  private static final String SWAPPABLE = "api_implements";

  private final ModelOps model;
  private final Renames renames;
  private final Programs programs;
  private final Alignment alignment;
  private final OpenCalls calls = new OpenCalls();
  private final Map<Key, Tally> tallies = new LinkedHashMap<>();
  private final Map<Launch, List<Tally>> launchers = new HashMap<>();

  /** The scopes in which a run was found. */
  private final BitSet entered = new BitSet();

  private boolean hasNamedOp;

  Attribution(
      List<OpRun> step, ModelOps model, Renames renames, Programs programs, Alignment alignment) {
    this.model = model;
    this.renames = renames;
    this.programs = programs;
    this.alignment = alignment;
    for (int i = 0; i < step.size(); i++) {
      OpRun run = step.get(i);
      List<Tally> hosts = launchers.get(new Launch(run.caller(), run.name()));
      if (run.isGpuKernel() && hosts != null) {
        hosts.forEach(host -> host.addKernel(run, 1.0 / hosts.size()));
      } else {
        boolean holdsOthers =
            i + 1 < step.size() && step.get(i + 1).span().start() < run.span().end();
        target(run, holdsOthers).ifPresent(target -> add(run, target));
      }
    }
    // A session records a loop that was not lowered as one op, and a trace records its ops too.
    tallies.entrySet().removeIf(entry -> isLoopWithOps(entry.getKey().target(), entry.getValue()));
  }

  private boolean isLoopWithOps(Target target, Tally tally) {
    return target instanceof RestOf rest
        && KernelTypes.isCall(tally.type)
        && !model.scopes().get(rest.scopes().get(0)).isCompiled()
        && rest.scopes().stream().anyMatch(entered::get);
  }

  Map<Key, Tally> tallies() {
    return tallies;
  }

  /** Returns the time of the step's ops. That of a call is left out if its ops are there. */
  double seconds() {
    return Tally.total(tallies.values());
  }

  /** Returns the tallies that are of the model's step, or of its other ops too. */
  List<Tally> matched(boolean onlyInStep) {
    List<Tally> matched = new ArrayList<>();
    tallies.forEach(
        (key, tally) -> {
          boolean isOutside = key.target() instanceof OneOp one && !model.op(one.op()).isInStep();
          if (!(key.target() instanceof Unmatched) && !(onlyInStep && isOutside)) {
            matched.add(tally);
          }
        });
    return matched;
  }

  /** Returns whether at least half of the recorded nodes that do work were matched. */
  boolean matchesMostNodes() {
    return 2 * working(matched(false)) >= working(tallies.values());
  }

  private static long working(Collection<Tally> tallies) {
    return tallies.stream().filter(tally -> !KernelTypes.isPlumbing(tally.type)).count();
  }

  private void add(OpRun run, Target target) {
    Key key = new Key(target, run.name());
    Tally tally = tallies.get(key);
    if (tally == null) {
      tally = new Tally(run);
      tallies.put(key, tally);
      if (!run.isGpuKernel()) {
        launchers
            .computeIfAbsent(new Launch(run.caller(), run.name()), unused -> new ArrayList<>())
            .add(tally);
      }
    }
    tally.add(run);
  }

  /** Returns nothing for a run whose time is in another's, or is TensorFlow's own overhead. */
  private Optional<Target> target(OpRun run, boolean holdsOthers) {
    if (run.type().equals(KernelTypes.PROGRAM)) {
      return Optional.of(targetOfProgram());
    }
    List<Integer> callers = calls.around(run);
    int op = find(run, callers);
    boolean isPlumbing = KernelTypes.isPlumbing(run.type());
    if (op == NONE) {
      calls.passThrough(run);
      boolean isOverhead = isPlumbing || (holdsOthers && KernelTypes.isCall(run.type()));
      return isOverhead ? Optional.empty() : targetOfUnknown(run, callers);
    }
    entered.set(model.op(op).scope());
    if (model.callees(op).isEmpty()) {
      if (CallKind.of(model.op(op).node()) != CallKind.NONE) {
        calls.enter(run, op);
      }
      hasNamedOp = true;
      boolean fits =
          !KernelTypes.isContraction(run.type()) || RecordedShapes.fit(run, model.op(op).node());
      return Optional.of(fits ? new OneOp(op) : new Unmatched());
    }
    // Inlining leaves an IdentityN or a NoOp with the name of the call.
    return isPlumbing ? Optional.empty() : targetOfCall(run, op, holdsOthers);
  }

  private Optional<Target> targetOfCall(OpRun run, int op, boolean holdsOthers) {
    int callee = model.callees(op).get(0);
    if (model.scopes().get(callee).isCompiled()) {
      entered.set(callee);
      boolean fits = programs.mayHold(callee) && RecordedShapes.fit(run, model.op(op).node());
      return Optional.of(fits ? new RestOf(List.of(callee)) : new Unmatched());
    }
    calls.enter(run, op);
    if (CallKind.of(model.op(op).node()) == CallKind.WHILE) {
      return Optional.of(new RestOf(model.callees(op)));
    }
    return holdsOthers ? Optional.empty() : Optional.of(new Unmatched());
  }

  /** Takes the first compiled call that has not run yet. */
  private Target targetOfProgram() {
    for (int scope = 1; scope < model.scopes().size(); scope++) {
      ModelOps.Scope callee = model.scopes().get(scope);
      boolean isProgram =
          callee.isCompiled() && !model.scopes().get(model.parent(scope)).isCompiled();
      if (isProgram
          && !entered.get(scope)
          && model.op(callee.caller()).isInStep()
          && programs.mayHold(scope)) {
        entered.set(scope);
        return new RestOf(List.of(scope));
      }
    }
    return new Unmatched();
  }

  private Optional<Target> targetOfUnknown(OpRun run, List<Integer> callers) {
    if (KernelTypes.isCluster(run.type())) {
      return Optional.of(targetOfCluster(run, callers));
    }
    for (int caller : callers) {
      if (caller == NONE) {
        break;
      }
      if (model.callees(caller).isEmpty()) {
        // The time of an op such as ReduceDataset holds that of its functions.
        return Optional.empty();
      }
      int callee = model.callees(caller).get(0);
      if (model.scopes().get(callee).body().attribute(SWAPPABLE).isPresent()) {
        return Optional.of(new RestOf(List.of(callee)));
      }
    }
    return Optional.of(new Unmatched());
  }

  /** A cluster's name says nothing, so the profile must show otherwise that it is of this model. */
  private Target targetOfCluster(OpRun run, List<Integer> callers) {
    List<String> names = programs.opsOfCluster(run.name());
    if (names.isEmpty()) {
      List<Integer> scopes = scopesOf(callers.get(callers.size() - 1));
      return hasNamedOp && !scopes.isEmpty() ? new RestOf(scopes) : new Unmatched();
    }
    List<Integer> ops =
        names.stream().map(name -> find(name, run, callers)).filter(op -> op != NONE).toList();
    return 2 * ops.size() >= names.size() ? new NamedOps(ops) : new Unmatched();
  }

  private int find(OpRun run, List<Integer> callers) {
    return find(run.name(), run, callers);
  }

  /**
   * Looks in the functions of the calls around a run, and then outside them. Calls that run side by
   * side may have ops of one name, and those take turns.
   */
  private int find(String name, OpRun run, List<Integer> callers) {
    int best = NONE;
    for (int caller : callers) {
      boolean isOuter = best != NONE && (caller == NONE || isInside(best, caller));
      for (int scope : isOuter ? List.<Integer>of() : scopesOf(caller)) {
        int op = findIn(scope, name, caller == NONE);
        if (op != NONE && (best == NONE || runsOf(op, run) < runsOf(best, run))) {
          best = op;
        }
      }
    }
    return best;
  }

  private List<Integer> scopesOf(int caller) {
    return caller == NONE ? List.of(alignment.scope()) : model.callees(caller);
  }

  private boolean isInside(int op, int caller) {
    return model.op(op).name().startsWith(model.op(caller).name() + "/");
  }

  private int runsOf(int op, OpRun run) {
    Tally tally = tallies.get(new Key(new OneOp(op), run.name()));
    return tally == null ? 0 : tally.runs();
  }

  private int findIn(int scope, String recorded, boolean isTopLevel) {
    String path = model.scopes().get(scope).path();
    List<String> names = renames.originals(recorded);
    for (String name : names) {
      int op = model.named(path + (isTopLevel ? alignment.unwrap(name) : name));
      // A compiled op has no run of its own, and an op below a call is no rewriting of that call.
      if (op != NONE
          && !model.scopes().get(model.op(op).scope()).isCompiled()
          && (model.callees(op).isEmpty() || Renames.isSame(recorded, name))) {
        return op;
      }
    }
    return NONE;
  }
}
