package dev.settle.planning.profile;

import dev.settle.planning.profile.Attribution.NamedOps;
import dev.settle.planning.profile.Attribution.OneOp;
import dev.settle.planning.profile.Attribution.RestOf;
import dev.settle.planning.profile.ModelOps.ModelOp;
import dev.settle.planning.profile.ModelOps.Scope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.api.factory.primitive.DoubleLists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.jspecify.annotations.Nullable;

/** Charges the time of each kernel once, to the ops that went into it. */
final class KernelTimes {
  final @Nullable Measure[] measures;

  /** How often each op is known to have run, or 0. */
  final int[] runs;

  /** The ops that have a kernel's time, or a part of it. */
  final BitSet ran = new BitSet();

  /** The sets of ops whose times hold only while they share a device. */
  final List<IntList> groups = new ArrayList<>();

  private final ModelOps model;

  KernelTimes(ModelOps model, Attribution step, BitSet constants) {
    this.model = model;
    measures = new Measure[model.size()];
    runs = new int[model.size()];
    // An op with a run of its own is in no other's kernel, so all of those are marked first.
    step.tallies().keySet().stream()
        .map(Attribution.Key::target)
        .filter(OneOp.class::isInstance)
        .forEach(target -> ran.set(((OneOp) target).op()));
    Fusions fusions = new Fusions(model, op -> !ran.get(op) && !constants.get(op));
    step.tallies()
        .forEach(
            (key, tally) -> {
              if (key.target() instanceof OneOp one) {
                chargeOp(one.op(), fusions.members(one.op(), tally.type), tally);
              } else if (key.target() instanceof NamedOps named) {
                charge(IntLists.immutable.ofAll(named.ops()).distinct(), tally);
              }
            });
    BitSet named = (BitSet) ran.clone();
    step.tallies()
        .forEach(
            (key, tally) -> {
              if (key.target() instanceof RestOf rest) {
                chargeRest(rest.scopes(), named, tally);
              }
            });
  }

  private void chargeOp(int op, IntList members, Tally tally) {
    charge(members, tally);
    members.forEach(member -> runs[member] = Math.max(runs[member], tally.runs()));
    if (hasSameOutputs(op, tally)) {
      add(op, new Measure(0, tally.device(), 0, tally.outputs()));
    }
  }

  /** A node that Grappler adds beside an op, such as a transpose, has outputs of its own. */
  private boolean hasSameOutputs(int op, Tally tally) {
    return tally.name.endsWith(model.op(op).node().name()) || tally.type.equals("_Arg");
  }

  private void chargeRest(List<Integer> scopes, BitSet named, Tally tally) {
    MutableIntList rest = IntLists.mutable.empty();
    scopes.forEach(scope -> rest.addAll(model.within(scope)));
    rest.removeIf(op -> !model.op(op).isInStep() || named.get(op));
    IntList working = rest.select(op -> weight(op) > 0);
    Scope first = model.scopes().get(scopes.get(0));
    int caller = first.caller();
    if (working.notEmpty() || caller == ModelOps.NONE) {
      charge(working, tally);
    } else {
      charge(IntLists.immutable.of(caller), tally);
    }
    rest.forEach(op -> add(op, Measure.NO_TIME));
    if (caller != ModelOps.NONE && first.isCompiled()) {
      runs[caller] = tally.runs();
    }
  }

  /**
   * Divides a time as shapes predict, so that each part scales to another device in its own way.
   */
  private void charge(IntList ops, Tally tally) {
    double total = ops.collectDouble(this::weight, DoubleLists.mutable.empty()).sum();
    ops.forEach(
        op -> {
          double share = total > 0 ? weight(op) / total : 1.0 / ops.size();
          add(op, new Measure(share * tally.seconds(), tally.device(), share, List.of()));
          ran.set(op);
        });
    if (ops.size() > 1) {
      groups.add(ops);
    }
  }

  private double weight(int op) {
    ModelOp modelOp = model.op(op);
    return modelOp.weight() * modelOp.repeats();
  }

  void add(int op, Measure measure) {
    Measure earlier = measures[op];
    measures[op] = earlier == null ? measure : earlier.plus(measure);
  }
}
