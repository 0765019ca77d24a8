package dev.settle.placer.check;

import static dev.settle.placer.check.Messages.quote;

import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.kernels.KernelTable;
import dev.settle.placer.kernels.XlaKernels;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.usage.Demand;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef;

/**
 * Finds the ops that XLA cannot compile in a compiled call, at any depth. TensorFlow first inlines
 * calls, prunes what nothing needs and folds constants, so the ops that go that way do not count.
 */
final class UncompilableOps {
  /** Calls that agree in this have the same findings. */
  private record Key(Body function, String deviceType) {}

  private final Model model;
  private final CompiledCall call;
  private final String deviceType;

  private UncompilableOps(Model model, CompiledCall call, String deviceType) {
    this.model = model;
    this.call = call;
    this.deviceType = deviceType;
  }

  /** Returns a finding for each such op in each compiled function, for the first of its calls. */
  static List<Diagnostic> find(Model model, List<CompiledCall> calls) {
    Set<Key> seen = new HashSet<>();
    List<Diagnostic> findings = new ArrayList<>();
    for (CompiledCall call : calls) {
      String type = Objects.requireNonNull(call.device().type());
      if (XlaKernels.covers(type) && seen.add(new Key(call.callee().body(), type))) {
        UncompilableOps check = new UncompilableOps(model, call, type);
        check.culpritsByOp().forEach((op, nodes) -> findings.add(check.ofOp(op, nodes)));
        findings.addAll(check.ofBoundary());
      }
    }
    return findings;
  }

  private Map<String, List<Node>> culpritsByOp() {
    Body function = call.callee().body();
    Demand demand = Demand.ofCompiled(model, function);
    List<Node> suspects = demand.nodes().stream().filter(this::lacksKernel).toList();
    if (suspects.isEmpty()) {
      return Map.of();
    }
    VaryingValues values = new VaryingValues(model, function, demand);
    return suspects.stream()
        .filter(node -> !values.isConstant(node) || !canBeFolded(node))
        .collect(Collectors.groupingBy(Node::type, LinkedHashMap::new, Collectors.toList()));
  }

  /** Calls and identities are gone before XLA looks. An unknown op has a finding of its own. */
  private boolean lacksKernel(Node node) {
    return node.signature().definition().isPresent()
        && !VaryingValues.isPlainCall(node)
        && !node.type().equals("Identity")
        && !XlaKernels.compiles(node, deviceType);
  }

  private static boolean canBeFolded(Node node) {
    return KernelTable.standard().find(node, "CPU").isPresent();
  }

  private Diagnostic ofOp(String op, List<Node> culprits) {
    Node first = culprits.get(0);
    boolean isListed = XlaKernels.lists(op, deviceType);
    String what = XlaKernels.describeMissing(op, typesOf(first), deviceType);
    String reason = "is a %s, for which XLA has no %s kernel.".formatted(what, deviceType);
    String advice =
        "%s the %s out of the compiled function, or export that without jit_compile=True."
            .formatted(isListed ? "Use another data type, move" : "Move", op);
    List<String> names = culprits.stream().map(call::name).toList();
    return finding("has the op " + what, Messages.step(names.get(0), reason), names, advice);
  }

  private static List<DataType> typesOf(Node node) {
    return Stream.concat(
            node.signature().inputTypes().stream(), node.signature().outputTypes().stream())
        .toList();
  }

  private List<Diagnostic> ofBoundary() {
    OpDef signature = call.callee().body().definition().orElseThrow();
    return Stream.concat(
            signature.getInputArgList().stream(), signature.getOutputArgList().stream())
        .filter(tensor -> tensor.getTypeAttr().isEmpty() && tensor.getTypeListAttr().isEmpty())
        .filter(tensor -> !XlaKernels.passes(tensor.getType(), deviceType))
        .limit(1)
        .map(this::ofTensor)
        .toList();
  }

  private Diagnostic ofTensor(OpDef.ArgDef tensor) {
    String type = DataTypes.name(tensor.getType());
    String reason = "passes the %s %s in or out.".formatted(type, quote(tensor.getName()));
    return finding(
        "takes or gives a " + type,
        Messages.step(call.placed(), reason),
        List.of(),
        "Keep each %s outside the compiled function, or export that without jit_compile=True."
            .formatted(type));
  }

  private Diagnostic finding(String fault, Step reason, List<String> culprits, String advice) {
    String message =
        "The compiled call %s %s, which XLA cannot compile for a %s."
            .formatted(quote(call.placed()), fault, deviceType);
    return new Diagnostic(
        Severity.ERROR,
        Code.XLA_UNSUPPORTED_OP,
        message,
        Stream.concat(culprits.stream(), Stream.of(call.placed().name())).toList(),
        List.of(reason, call.explain()),
        Fix.advice(advice),
        call.placed().purpose());
  }
}
