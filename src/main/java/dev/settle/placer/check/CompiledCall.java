package dev.settle.placer.check;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A call that XLA compiles into one program for one device.
 *
 * @param callee the function that it calls
 */
record CompiledCall(CallFrame frame, Node node, DeviceName device, PlacedBody callee) {
  /** Returns the compiled calls that have a device, the most important first. */
  static List<CompiledCall> in(List<CallFrame> frames) {
    List<CompiledCall> calls = new ArrayList<>();
    for (CallFrame frame : frames) {
      for (Node node : frame.nodes()) {
        if (node.mustCompile()) {
          for (PlacedBody callee : frame.body().calls(node)) {
            frame
                .body()
                .device(node)
                .ifPresent(device -> calls.add(new CompiledCall(frame, node, device, callee)));
          }
        }
      }
    }
    calls.sort(Comparator.comparing(call -> call.placed().purpose()));
    return calls;
  }

  PlacedNode placed() {
    return frame.at(node);
  }

  /** Names a node that the call runs: by the call if it is in the function itself. */
  String name(Node inner) {
    return inner.body().equals(callee.body())
        ? callee.path() + inner.name()
        : Messages.qualified(inner);
  }

  /** Returns the step that every finding about this call has. */
  Step explain() {
    return Messages.step(
        placed(), "has _XlaMustCompile, so its whole body runs on %s.".formatted(device));
  }
}
