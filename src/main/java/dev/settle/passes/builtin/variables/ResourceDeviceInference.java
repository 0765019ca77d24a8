package dev.settle.passes.builtin.variables;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.builtin.support.TfOps;
import dev.settle.passes.resources.Identities;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Writes the {@link ResourceDevices} on the arguments and the identity ops that lack one. */
final class ResourceDeviceInference implements Pass {
  @Override
  public String name() {
    return "tf-resource-device-inference";
  }

  @Override
  public String description() {
    return "Gives resource arguments and their Identity ops the device of the resource.";
  }

  @Override
  public OptionalInt priority() {
    return OptionalInt.of(100);
  }

  @Override
  public void run(PassContext context) {
    List<Func> functions = context.functions();
    ResourceDevices devices = new ResourceDevices(functions, Identities.of(context));
    for (Func function : functions) {
      Map<Integer, Text> inferred = new HashMap<>();
      for (Value argument : function.arguments()) {
        int index = argument.index();
        if (function.argumentAttributes(index).text(TfDialect.DEVICE).orElse("").isEmpty()) {
          devices.of(argument).ifPresent(device -> inferred.put(index, Text.of(device)));
        }
      }
      function.setArgumentAttributes(TfDialect.DEVICE, inferred);
    }
    for (Op identity : context.walk(TfOps.IDENTITY)) {
      if (identity.resultCount() == 1 && TfOps.nonEmptyDevice(identity).isEmpty()) {
        devices.of(identity.result(0)).ifPresent(identity::setDevice);
      }
    }
  }
}
