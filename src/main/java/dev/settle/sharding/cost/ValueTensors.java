package dev.settle.sharding.cost;

import dev.settle.graph.Block;
import dev.settle.graph.Type;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.MeshChange;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import dev.settle.sharding.cost.layout.Trace;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.support.ElementBits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tensor that stands for each value of a program, as the ops of each scope see it. */
final class ValueTensors {
  /**
   * Code that XLA partitions as one computation, so that its ops share their conversions. Calls are
   * inlined, but each region of a loop or a branch is a computation of its own.
   *
   * @param flow the loop or branch, or null for the entry function
   * @param manualAxes the axes of all the manual computations around the code
   */
  record Scope(@Nullable OpInstance flow, @Nullable Block block, List<String> manualAxes) {
    static final Scope ENTRY = new Scope(null, null, List.of());

    Scope withManual(List<String> axes) {
      List<String> all = new ArrayList<>(manualAxes);
      all.addAll(axes);
      return new Scope(flow, block, all);
    }
  }

  /** A value as it is read away from its own scope or mesh, or after its partial sums are added. */
  private record View(int value, Scope scope, Mesh mesh, List<Axis> summed) {}

  /** A type's shape, and the bits of each of its elements. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and tensors share the array.
  private record Extent(long[] shape, int bits) {}

  private record LayoutKey(Mesh mesh, List<String> manualAxes) {}

  private final Shardings shardings;
  private final Program program;
  private final Trace trace;
  private final Mesh usualMesh;
  private final @Nullable Tensor[] tensors;
  private final @Nullable Scope[] homes;
  private final Map<View, Tensor> views = new HashMap<>();
  private final Map<OpInstance, Scope> inlinedScopes = new HashMap<>();
  private final IdentityHashMap<Type, Extent> extents = new IdentityHashMap<>();

  // Propagation interns its shardings, and nearly all ops have the mesh of the op before them.
  private final Map<LayoutKey, IdentityHashMap<Sharding, Layout>> layouts = new HashMap<>();
  private LayoutKey current = new LayoutKey(Mesh.EMPTY, List.of());
  private IdentityHashMap<Sharding, Layout> currentLayouts = new IdentityHashMap<>();

  ValueTensors(Shardings shardings, Trace trace) {
    this.shardings = shardings;
    this.trace = trace;
    program = shardings.program();
    usualMesh =
        program.meshes().stream().filter(ValueTensors::hasAxes).findFirst().orElse(Mesh.EMPTY);
    tensors = new Tensor[program.valueCount()];
    homes = new Scope[program.valueCount()];
  }

  private static boolean hasAxes(Mesh mesh) {
    return !mesh.axes().isEmpty();
  }

  /** Returns the scope of an op. Its parents must have been {@linkplain #enter entered}. */
  Scope scopeOf(OpInstance op) {
    Optional<OpInstance> parent = op.parent();
    if (parent.isEmpty()) {
      return Scope.ENTRY;
    }
    Scope inside = inlinedScopes.getOrDefault(parent.get(), Scope.ENTRY);
    return isInlined(parent.get())
        ? inside
        : new Scope(parent.get(), op.op().block(), inside.manualAxes);
  }

  /** Notes a loop, branch, call or manual computation, before the ops inside it. */
  void enter(OpInstance flow) {
    inlinedScopes.put(flow, scopeOf(flow).withManual(flow.manualAxes()));
  }

  private static boolean isInlined(OpInstance flow) {
    return flow.role() != ShardingRole.DATA_FLOW && flow.role() != ShardingRole.CLOSED_FLOW;
  }

  /** Returns the mesh that an op runs on: the first of its results', or else of its operands'. */
  Mesh meshOf(OpInstance op) {
    for (int i = 0; i < op.tensorCount(); i++) {
      Mesh mesh = shardings.of(op.tensor((op.operandCount() + i) % op.tensorCount())).mesh();
      if (hasAxes(mesh)) {
        return mesh;
      }
    }
    return usualMesh;
  }

  /** Returns the layout of a sharding. One that has no axes to choose from is on {@code mesh}. */
  Layout layout(Sharding sharding, Mesh mesh, List<String> manualAxes) {
    if (!current.mesh.equals(mesh) || !current.manualAxes.equals(manualAxes)) {
      current = new LayoutKey(mesh, manualAxes);
      currentLayouts = layouts.computeIfAbsent(current, key -> new IdentityHashMap<>());
    }
    Layout layout = currentLayouts.get(sharding);
    if (layout == null) {
      layout = Layout.of(onMesh(sharding, mesh), manualAxes);
      currentLayouts.put(sharding, layout);
    }
    return layout;
  }

  private static Sharding onMesh(Sharding sharding, Mesh mesh) {
    return sharding.isReplicated() ? Sharding.open(mesh, sharding.rank()) : sharding;
  }

  /** Returns an argument of the entry function. */
  Tensor declare(int argument) {
    return declare(argument, usualMesh, Scope.ENTRY);
  }

  /** Returns a tensor with no inputs, in the layout that propagation gave a value. */
  Tensor declare(int value, Mesh mesh, Scope scope) {
    Type type = program.type(value);
    Extent extent = extents.get(type);
    if (extent == null) {
      extent = new Extent(program.shape(value).toArray(), (int) ElementBits.of(type.element()));
      extents.put(type, extent);
    }
    Layout layout = layout(shardings.of(value), mesh, scope.manualAxes);
    return trace.tensor(value, extent.shape, extent.bits, layout, List.of());
  }

  void define(int value, Tensor tensor, Scope scope) {
    tensors[value] = tensor;
    homes[value] = scope;
  }

  /** Returns the scope that defines a value, or {@code otherwise} if none has yet. */
  Scope homeOf(int value, Scope otherwise) {
    Scope home = homes[value];
    return home == null ? otherwise : home;
  }

  /**
   * Returns a value as an op reads it.
   *
   * @param unreduced the axes along which the op accepts partial sums. Any others are added up.
   */
  Tensor read(int value, Mesh mesh, Scope scope, List<Axis> unreduced) {
    Tensor tensor = tensors[value];
    List<Axis> partial = shardings.of(value).unreduced();
    List<Axis> summed =
        partial.isEmpty() ? List.of() : Parts.without(Parts.of(partial), Parts.of(unreduced));
    if (tensor != null
        && summed.isEmpty()
        && scope.equals(homes[value])
        && tensor.layout().mesh().equals(mesh)) {
      return tensor;
    }
    return views.computeIfAbsent(new View(value, scope, mesh, summed), this::view);
  }

  private Tensor view(View view) {
    Tensor defined = tensors[view.value];
    Tensor tensor = defined == null ? declare(view.value, view.mesh, view.scope) : defined;
    Tensor own = tensor.as(tensor.layout()).allReduce(view.summed);
    Layout devices = layout(Sharding.open(view.mesh, 0), view.mesh, view.scope.manualAxes);
    return own.layout().mesh().equals(view.mesh) ? own : MeshChange.apply(own, devices);
  }
}
