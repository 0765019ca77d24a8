package dev.settle.sharding.cost;

import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.cost.ValueTensors.Scope;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.MeshChange;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import dev.settle.sharding.cost.layout.Trace;
import dev.settle.sharding.cost.ops.PartitionedOp;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.propagation.Shardings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Visits a program's ops in order, as XLA's partitioner does, and traces what each one needs. */
final class Partitioner {
  private final Shardings shardings;
  private final Program program;
  private final Trace trace = new Trace();
  private final LocalOps localOps = new LocalOps(trace);
  private final ValueTensors values;

  /** By value, the op whose first result it is. */
  private final @Nullable PartitionedOp[] sites;

  /** The tensors that XLA keeps, whether or not anything reads them. */
  private final List<Tensor> roots = new ArrayList<>();

  private final IntFunction<Optional<PartitionedOp>> definers = this::definer;

  Partitioner(Shardings shardings) {
    this.shardings = shardings;
    program = shardings.program();
    values = new ValueTensors(shardings, trace);
    sites = new PartitionedOp[program.valueCount()];
  }

  List<Trace.Entry> run() {
    program.arguments().forEach(value -> values.define(value, values.declare(value), Scope.ENTRY));
    for (OpInstance op : program.ops()) {
      if (shardings.isDead(op) || op.role() == ShardingRole.GROUP) {
        continue;
      }
      trace.begin(op.id());
      if (isInlined(op)) {
        forward(op);
        continue;
      }
      switch (op.kind()) {
        case FLOW, TERMINATOR -> control(op);
        case EDGE -> edge(op);
        case RESULT -> roots.add(convert(op, 0, values.scopeOf(op), shardings.of(op.result(0))));
        default -> compute(op);
      }
    }
    return trace.neededBy(roots);
  }

  /** What no edge carries, such as the results of an {@code if}, crosses in its own layout. */
  private void control(OpInstance op) {
    if (op.kind() == OpInstance.Kind.FLOW) {
      values.enter(op);
    }
    Scope scope = values.scopeOf(op);
    OpInstance owner = op.parent().orElse(op);
    boolean givesResults =
        op.kind() == OpInstance.Kind.TERMINATOR && owner.resultCount() == op.operandCount();
    for (int i = 0; i < op.operandCount(); i++) {
      if (givesResults) {
        roots.add(convert(op, i, scope, shardings.of(owner.result(i))));
      } else if (op.parent().isPresent() || op.kind() == OpInstance.Kind.FLOW) {
        roots.add(values.read(op.operand(i), values.meshOf(op), scope, List.of()));
      }
    }
  }

  private void edge(OpInstance edge) {
    Scope scope = values.scopeOf(edge);
    int result = edge.result(0);
    Sharding target = shardings.targetOf(edge);
    ShardingRole role = ShardingRules.role(edge.op());
    if (role == ShardingRole.DATA_FLOW) {
      for (int i = 0; i < edge.operandCount(); i++) {
        roots.add(convert(edge, i, values.homeOf(edge.operand(i), scope), target));
      }
      values.define(result, values.declare(result, values.meshOf(edge), scope), scope);
    } else {
      Scope inside = scope.withManual(edge.manualAxes());
      Scope to = edge.entersRegion() ? inside : scope;
      Tensor source = convert(edge, 0, edge.entersRegion() ? scope : inside, target);
      Tensor declared = values.declare(result, values.meshOf(edge), to);
      values.define(result, declared.computed(declared.layout(), List.of(source)), to);
    }
  }

  /**
   * Returns whether an instance is gone before XLA partitions the program, so that its users read
   * its operand as it is. Calls are inlined, and barriers to propagation are removed.
   */
  static boolean isInlined(OpInstance op) {
    if (op.kind() != OpInstance.Kind.EDGE) {
      return op.role() == ShardingRole.BARRIER;
    }
    ShardingRole role = ShardingRules.role(op.op());
    return role != ShardingRole.DATA_FLOW && role != ShardingRole.MANUAL_COMPUTATION;
  }

  private void forward(OpInstance op) {
    Scope scope = values.scopeOf(op);
    List<Axis> unreduced = shardings.of(op.result(0)).unreduced();
    Tensor source = values.read(op.operand(0), values.meshOf(op), scope, unreduced);
    values.define(op.result(0), source, scope);
  }

  private Tensor convert(OpInstance op, int operand, Scope scope, Sharding target) {
    Mesh mesh = target.isReplicated() ? values.meshOf(op) : target.mesh();
    return values
        .read(op.operand(operand), mesh, scope, target.unreduced())
        .convert(values.layout(target, mesh, scope.manualAxes()));
  }

  private Optional<PartitionedOp> definer(int value) {
    return Optional.ofNullable(sites[value]);
  }

  private void compute(OpInstance op) {
    Scope scope = values.scopeOf(op);
    Mesh mesh = values.meshOf(op);
    List<Axis> unreduced =
        op.resultCount() == 0 ? List.of() : shardings.of(op.result(0)).unreduced();
    List<Tensor> operands = new ArrayList<>(op.operandCount());
    for (int i = 0; i < op.operandCount(); i++) {
      operands.add(values.read(op.operand(i), mesh, scope, unreduced));
    }
    if (op.resultCount() == 0) {
      operands.forEach(operand -> roots.add(operand.replicate()));
      return;
    }
    List<Tensor> wanted = new ArrayList<>(op.resultCount());
    for (int i = 0; i < op.resultCount(); i++) {
      wanted.add(values.declare(op.result(i), mesh, scope));
    }
    List<Axis> parts = unreduced.isEmpty() ? List.of() : Parts.of(unreduced);
    PartitionedOp site = new PartitionedOp(op, operands, wanted, parts, definers);
    sites[op.result(0)] = site;
    List<Tensor> computed = localOps.partition(site);
    for (int i = 0; i < op.resultCount(); i++) {
      Layout layout = wanted.get(i).layout();
      Tensor result = computed.get(i);
      if (!result.layout().mesh().equals(layout.mesh())) {
        result = MeshChange.apply(result, layout);
      }
      values.define(op.result(i), result.convert(layout), scope);
    }
    if (ShardingRules.customCallTarget(op.op()).isPresent()) {
      roots.addAll(computed); // It may have side effects.
    }
  }
}
