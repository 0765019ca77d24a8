package dev.settle.placer.check;

import dev.settle.graph.Value;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Traces handles back to their variables, through calls, branches and loops. Calls that hand a
 * function variables on other devices have another placement of it, so following placements keeps
 * them apart at any depth.
 */
final class Variables {
  /** A node with a device that makes a variable. */
  record Home(PlacedNode maker) {
    DeviceName device() {
      return maker.device().orElseThrow();
    }

    Step explain() {
      return Messages.step(maker, "is a variable on %s.".formatted(device()));
    }
  }

  private final List<CallFrame> frames;

  /** The calls that share each placement, by its first path. Filled on first use. */
  private final Map<String, List<PlacedNode>> callers = new HashMap<>();

  Variables(List<CallFrame> frames) {
    this.frames = frames;
  }

  /** Returns each variable that a value may be in a frame. One that is fed in is left out. */
  List<Home> behind(CallFrame frame, Value handle) {
    if (!handle.isResource()) {
      return List.of();
    }
    return new HandleTrace(this::callersOf)
        .makersOf(new Handle(frame.body(), handle)).stream()
            .filter(maker -> maker.device().isPresent())
            .map(Home::new)
            .toList();
  }

  private List<PlacedNode> callersOf(PlacedBody body) {
    if (callers.isEmpty()) {
      frames.forEach(this::addCalls);
    }
    return callers.getOrDefault(body.firstPath(), List.of());
  }

  private void addCalls(CallFrame frame) {
    for (Node node : frame.nodes()) {
      for (PlacedBody callee : frame.body().calls(node)) {
        callers
            .computeIfAbsent(callee.firstPath(), unused -> new ArrayList<>())
            .add(frame.at(node));
      }
    }
  }
}
