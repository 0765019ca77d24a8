package dev.settle.sharding.program;

import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.DraftOp.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;

/** A program while it is prepared, in a form that can be edited. */
final class Draft {
  private static final LongList NO_SIZES = new LongArrayList(0).asUnmodifiable();

  final RowTable rows;

  /** The place after the last op. The list of places is a ring, so it is before the first too. */
  final Place end;

  /** The values that have a sharding of their own, by number. */
  final List<DraftValue> values = new ArrayList<>();

  final List<DraftValue> loopArguments = new ArrayList<>();
  final List<DraftValue> arguments = new ArrayList<>();
  final List<DraftValue> results = new ArrayList<>();

  /** The constraints, the edges into manual computations and the group ops. */
  final List<DraftOp> directives = new ArrayList<>();

  /** Whether the later users of some value were made to read the end of a chain of constraints. */
  boolean hasConstraintChain;

  /** The targets of edges whose uses Shardy moves to the edge, which reverses their order. */
  final List<DraftValue> reversed = new ArrayList<>();

  final ShardingRules rules;

  Draft(Template entry, ShardingRules rules) {
    CallPath root = new CallPath(entry);
    this.rows = new RowTable(root);
    this.end = new Place(new DraftOp.Scope(root, null));
    this.rules = rules;
  }

  /** Adds a value that has a sharding of its own. It is a copy of a local, unless that is -1. */
  DraftValue newValue(Type type, @Nullable DraftOp definer, CallPath path, int local) {
    DraftValue value = new DraftValue(type, null, values.size());
    value.definer = definer;
    values.add(value);
    rows.addValue(path, local);
    return value;
  }

  /** Adds an argument of a loop's region, which has the sharding of the loop's result. */
  DraftValue newLoopArgument(DraftValue owner, CallPath path, int local) {
    DraftValue argument = new DraftValue(owner.type, owner, loopArguments.size());
    loopArguments.add(argument);
    if (owner.arguments.isEmpty()) {
      owner.arguments = new ArrayList<>(2);
    }
    owner.arguments.add(argument);
    path.lastCopies()[local] = owner.number;
    return argument;
  }

  /** Adds a constraint directly after a value, and makes all the value's users read it. */
  DraftValue constrain(DraftValue input, Sharding sharding, Op cause) {
    Place place = placeAfter(input);
    DraftOp constraint =
        new DraftOp(
            OpInstance.Kind.CONSTRAINT,
            cause,
            ShardingRole.CONSTRAINT,
            rules.identity(input.type, 1, 1),
            place.scope);
    constraint.moveTo(place);
    DraftValue result = newValue(input.type, constraint, place.scope.path, -1);
    rows.nameLike(result.number, input.owner.number);
    result.annotation = sharding;
    result.anchor = place;
    input.moveUses(result, use -> true);
    constraint.operands = new DraftValue.Use[] {new DraftValue.Use(input, constraint, constraint)};
    constraint.results = new DraftValue[] {result};
    return result;
  }

  /** Adds a place directly after the definition of a value. */
  static Place placeAfter(DraftValue value) {
    return Objects.requireNonNull(value.anchor).addAfter();
  }

  /** Returns the ops in text order, and gives each its position as its id. */
  List<DraftOp> numberOps() {
    List<DraftOp> ops = new ArrayList<>(values.size());
    for (Place place = end.next; !place.equals(end); place = place.next) {
      if (place.op != null) {
        place.op.id = ops.size();
        ops.add(place.op);
      }
    }
    return ops;
  }

  /** Shardy stores one annotation for all results of an op, so if one has any, all do. */
  static void annotateAlike(List<DraftValue> values) {
    for (DraftValue annotated : values) {
      Sharding sharding = annotated.annotation;
      if (sharding != null) {
        for (DraftValue value : values) {
          if (value.annotation == null) {
            value.annotation = Sharding.open(sharding.mesh(), rank(value.type));
          }
        }
        return;
      }
    }
  }

  static boolean isScalar(Type type) {
    return type instanceof Type.Tensor && rank(type) == 0;
  }

  static int rank(Type type) {
    return shape(type).size();
  }

  /** Returns the sizes of a type's dimensions, of which a token has none. */
  static LongList shape(Type type) {
    LongList shape = type instanceof Type.Tensor tensor ? tensor.shape() : null;
    return shape == null ? NO_SIZES : shape;
  }
}
