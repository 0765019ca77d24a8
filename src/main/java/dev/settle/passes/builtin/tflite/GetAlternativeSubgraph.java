package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassException;
import dev.settle.passes.PassOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Clones each raised function for every other target that supports all of its ops. */
final class GetAlternativeSubgraph implements Pass {
  @Override
  public String name() {
    return "tfl-get-alternative-subgraph";
  }

  @Override
  public String description() {
    return "Adds a version of each subgraph for every other device and type that can run it.";
  }

  @Override
  public List<PassOption<?>> options() {
    return List.of(Hardware.DEVICE_SPECS, Hardware.FILE);
  }

  @Override
  public void run(PassContext context) {
    Hardware hardware = Hardware.of(context);
    Map<String, Hardware.Device> devices = hardware.listed(context);
    devices.putIfAbsent(Tac.HOST, hardware.device(Tac.HOST).orElseThrow());
    for (Op module : context.targets()) {
      for (Func function : Tac.functions(module)) {
        if (Tac.device(function.op()).isPresent() && !Tac.isSubgraph(function.op())) {
          throw PassException.about(function.op(), "has no '" + Tac.INTERFACE + "'");
        }
      }
      Set<String> symbols = Tac.symbols(module);
      Tac.subgraphs(module).forEach((name, versions) -> complete(name, versions, devices, symbols));
    }
  }

  private static void complete(
      String name, List<Func> versions, Map<String, Hardware.Device> devices, Set<String> symbols) {
    Set<Target> present = new HashSet<>();
    versions.forEach(version -> present.add(Target.required(version.op())));
    for (Func original : versions.stream().filter(Func::hasBody).toList()) {
      InferenceType own = Target.required(original.op()).type();
      List<InferenceType> types =
          own.isQuantized() ? List.of(own, InferenceType.FLOAT) : List.of(InferenceType.FLOAT);
      for (Map.Entry<String, Hardware.Device> device : devices.entrySet()) {
        for (InferenceType type : types) {
          Target target = new Target(device.getKey(), type);
          if (present.contains(target)) {
            continue;
          }
          Op clone = Builder.atEnd(original.op().block()).copy(original.op());
          if ((type == own || Dequantization.apply(clone)) && device.getValue().supports(clone)) {
            Tac.declare(clone, name, target, symbols);
            retarget(clone, target);
            present.add(target);
          } else {
            clone.erase();
          }
        }
      }
    }
  }

  /** A call of another subgraph keeps the target of its callee. */
  private static void retarget(Op function, Target target) {
    for (Op op : function.preOrder()) {
      op.removeAttribute(Tac.COST);
      if (!op.has(Trait.CONSTANT) && !op.has(Trait.TERMINATOR) && !Tac.isSubgraph(op)) {
        target.mark(op);
      }
    }
  }
}
