package dev.settle.jit;

import dev.settle.placer.kernels.XlaKernels;
import dev.settle.placer.kernels.XlaOpTraits;
import dev.settle.placer.kernels.XlaOpTraits.Denial;
import dev.settle.placer.workgraph.Callee;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef;
import org.tensorflow.proto.OpDef.ArgDef;

/** Decides whether auto-clustering would compile a node, with all its functions, for one device. */
final class Compilability {
  /** TensorFlow's limit, which also bounds the recursion here. */
  private static final int DEEPEST_CALL = 50;

  private static final List<String> ALLOCATOR_ATTRIBUTES =
      List.of("_scoped_allocator", "_forward_from");

  private static final Exclusion TOO_DEEP =
      new Exclusion(
          Cause.CALL_DEPTH,
          "nested calls",
          "runs functions that recurse, or nest more than " + DEEPEST_CALL + " deep");

  /** A function as one call sees it. Calls that agree in this have the same answer. */
  private record Expansion(Body function, Map<String, AttrValue> bindings, int depth) {}

  private final Model model;
  private final String deviceType;
  private final Map<Expansion, Optional<Exclusion>> functions = new HashMap<>();

  Compilability(Model model, String deviceType) {
    this.model = model;
    this.deviceType = deviceType;
  }

  /** Returns what rules out all nodes that have the op and attributes of this one. */
  Optional<Exclusion> ofSignature(Node node) {
    return of(new BoundNode(node, Map.of()), 0);
  }

  /** Returns what rules out this node because of its input. XLA would copy, not forward, it. */
  static Optional<Exclusion> ofInput(Node node) {
    boolean isIdentity = node.type().equals("Identity") || node.type().equals("RefIdentity");
    if (isIdentity && node.inputCount() > 0 && DataTypes.isReference(node.op().operand(0).type())) {
      return unsupported("Identity of a reference", "passes on a reference to a variable");
    }
    return Optional.empty();
  }

  private Optional<Exclusion> of(BoundNode bound, int depth) {
    Node node = bound.node();
    CallKind kind = CallKind.of(node);
    boolean isCall = kind == CallKind.PARTITIONED || kind == CallKind.BY_NAME;
    if (!isCall && !XlaKernels.compiles(node.type(), bound::attribute, deviceType)) {
      return noKernel(XlaKernels.describeMissing(node.type(), bound.types(), deviceType));
    }
    Optional<Exclusion> own = ofOp(bound).or(() -> ofTypes(bound, depth));
    if (own.isPresent() || !(isCall || kind.isLowerable())) {
      return own;
    }
    return ofFunctions(bound, depth + 1);
  }

  private static Optional<Exclusion> ofOp(BoundNode bound) {
    String op = bound.node().type();
    Optional<Denial> denial = XlaOpTraits.of(op).denial();
    if (denial.isPresent()) {
      String text = "has the op %s, which the pass excludes%s".formatted(op, reason(denial.get()));
      return Optional.of(new Exclusion(Cause.DENIED, op, text));
    }
    for (String name : ALLOCATOR_ATTRIBUTES) {
      if (bound.attribute(name).isPresent()) {
        String text = "has the attribute " + name + ", so TensorFlow's allocator must run it";
        return Optional.of(new Exclusion(Cause.OPTED_OUT, name, text));
      }
    }
    return Optional.empty();
  }

  private static String reason(Denial denial) {
    return switch (denial) {
      case CHECK -> " because XLA would drop the check";
      case INACCURATE -> " because XLA's version is less accurate";
      case NAMED -> " by name";
      case RANDOM -> " because XLA would draw other random numbers";
      case SLOW -> " because XLA's version is slow";
      case STACK -> " because it works on a stack";
      case TENSOR_ARRAY -> " because it works on a tensor array";
    };
  }

  private static Optional<Exclusion> ofTypes(BoundNode bound, int depth) {
    List<DataType> types = bound.types();
    if (types.contains(DataType.DT_VARIANT)) {
      return unsupported("variant", "takes or gives a variant, such as a list of tensors");
    }
    if (bound.node().type().equals("Const") && types.contains(DataType.DT_STRING)) {
      return unsupported("string Const", "is a constant string");
    }
    if (depth > 0 && bound.inputTypes().contains(DataType.DT_RESOURCE)) {
      return unsupported("resource in a function", "takes a resource");
    }
    return Optional.empty();
  }

  private Optional<Exclusion> ofFunctions(BoundNode caller, int depth) {
    if (depth > DEEPEST_CALL) {
      return Optional.of(TOO_DEEP);
    }
    if (!Callee.areAllPresent(caller.node(), model)) {
      String text = "runs a function that is not in the library";
      return Optional.of(new Exclusion(Cause.CALL_DEPTH, "missing function", text));
    }
    for (Callee callee : Callee.of(caller.node(), model)) {
      Expansion expansion =
          new Expansion(callee.function(), caller.bindingsFor(callee.function()), depth);
      // Not computeIfAbsent, since the computation adds to the map.
      Optional<Exclusion> found = functions.get(expansion);
      if (found == null) {
        found = ofBody(expansion).or(() -> ofBoundary(expansion));
        functions.put(expansion, found);
      }
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private Optional<Exclusion> ofBody(Expansion call) {
    for (Node node : call.function.nodes()) {
      Optional<Exclusion> found =
          of(new BoundNode(node, call.bindings), call.depth).or(() -> ofInput(node));
      if (found.isPresent()) {
        return found.get().equals(TOO_DEEP)
            ? found
            : Optional.of(found.get().inside(call.function.name(), "node '" + node.name() + "'"));
      }
    }
    return Optional.empty();
  }

  private Optional<Exclusion> ofBoundary(Expansion call) {
    OpDef signature = call.function.definition().orElseThrow();
    return ofTensors(call, signature.getInputArgList(), false)
        .or(() -> ofTensors(call, signature.getOutputArgList(), true));
  }

  private Optional<Exclusion> ofTensors(Expansion call, List<ArgDef> tensors, boolean areResults) {
    for (ArgDef tensor : tensors) {
      AttrValue bound = call.bindings.get(tensor.getTypeAttr());
      DataType type = bound == null ? tensor.getType() : bound.getType();
      boolean isExcluded =
          type == DataType.DT_VARIANT
              || (areResults && type == DataType.DT_RESOURCE)
              || (type != DataType.DT_INVALID && !XlaKernels.passes(type, deviceType));
      if (isExcluded) {
        String name = DataTypes.name(type);
        String part = (areResults ? "result '" : "argument '") + tensor.getName() + "'";
        return unsupported(name + " in a function", "has the type " + name)
            .map(found -> found.inside(call.function.name(), part));
      }
    }
    return Optional.empty();
  }

  private Optional<Exclusion> noKernel(String what) {
    String text = "has the op %s, for which XLA has no %s kernel".formatted(what, deviceType);
    return Optional.of(new Exclusion(Cause.NO_KERNEL, what, text));
  }

  private static Optional<Exclusion> unsupported(String subject, String fact) {
    String text = fact + ", which the pass does not compile";
    return Optional.of(new Exclusion(Cause.UNSUPPORTED_TYPE, subject, text));
  }
}
