package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Inputs;
import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Effects;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.collections.api.bag.Bag;

/** Which variables a handle may be, through calls, branches and loops. */
public final class Resources {
  /** The {@code shared_name} with which TensorFlow asks for a resource that is not shared. */
  private static final String ANONYMOUS = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

  private static final String SHARED_NAME = "shared_name";

  /**
   * The variables that a resource handle or a TensorFlow 1 reference may stand for. The set is
   * empty for any other value, and is the set of everything for a handle of unknown origin.
   */
  public static final Analysis<Subset<Variable>> ANALYSIS =
      Analysis.forward("resources", Lattices.<Variable>powerset(), Resources::transfer)
          .boundary(Resources::incoming)
          .along((link, fact, tested) -> isHandle(link.target()) ? fact : Subset.empty())
          .printing((graph, variables) -> print(variables));

  private Resources() {}

  private static Subset<Variable> transfer(Op op, int output, Inputs<Subset<Variable>> in) {
    Value handle = in.output();
    if (!isHandle(handle)) {
      return Subset.empty();
    }
    return switch (op.name()) {
      case "tf.Identity", "tf.IdentityN" -> output < in.size() ? in.get(output) : Subset.all();
      case "tf.TPUReplicatedInput", "tf.RefSelect" -> in.joined();
      default -> {
        // An op that updates a reference, such as Assign, gives it back.
        if (isReference(handle.type()) && in.size() > 0 && isReference(op.operand(0).type())) {
          yield in.get(0);
        }
        yield madeBy(op, handle).map(Subset::of).orElse(Subset.all());
      }
    };
  }

  /** Returns the variable that {@code op} makes or names in its result {@code handle}, if any. */
  public static Optional<Variable> madeBy(Op op, Value handle) {
    Attributes attributes = op.attributes();
    String name = attributes.text(SHARED_NAME).orElse("");
    boolean isVariable = op.is("tf.Variable") || op.is("tf.VariableV2");
    if (name.isEmpty() && (isVariable || attributes.isTrue("use_node_name_sharing"))) {
      name = op.nodeName().orElse("");
    }
    if (!name.equals(ANONYMOUS) && (!name.isEmpty() || op.is("tf.VarHandleOp"))) {
      String container = attributes.text("container").orElse("");
      return Optional.of(new Variable.Shared(container, name, op.device().orElse("")));
    }
    boolean isFed = op.is("tf.Placeholder") || op.is("tf._Arg");
    boolean isNew = isVariable || attributes.has(SHARED_NAME) || Effects.of(op) == Effects.ALLOCATE;
    return isFed || isNew ? Optional.of(new Variable.Unique(handle)) : Optional.empty();
  }

  /** Each argument of an entry point is a variable of its own, unless it says otherwise. */
  private static Subset<Variable> incoming(Boundary boundary) {
    Value handle = boundary.value();
    if (!isHandle(handle)) {
      return Subset.empty();
    }
    Optional<Func> function =
        handle instanceof Value.Argument argument ? argument.function() : Optional.empty();
    if (function.isEmpty()) {
      return Subset.all();
    }
    OptionalLong id = boundary.attributes().integer(Variable.UNIQUE_ID);
    return Subset.of(
        id.isPresent()
            ? new Variable.Aliased(function.get(), id.getAsLong())
            : new Variable.Unique(handle));
  }

  private static boolean isHandle(Value value) {
    return value.isResource() || isReference(value.type());
  }

  private static boolean isReference(Type type) {
    return type.element() instanceof Type.Named named
        && named.text().startsWith("!tf_type.")
        && named.text().endsWith("ref");
  }

  private static String print(Subset<Variable> variables) {
    if (variables.isAll() || variables.isEmpty()) {
      return variables.isAll() ? "*" : "-";
    }
    Bag<String> names = variables.elements().countBy(Variable::name);
    return variables
        .elements()
        .asLazy()
        .collect(one -> names.occurrencesOf(one.name()) == 1 ? one.name() : one.toString())
        .toSortedList()
        .makeString(",");
  }
}
