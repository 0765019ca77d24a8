package dev.settle.placer.check;

import dev.settle.graph.Value;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.PlacedNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  /** Solved on first use, which most models never come to. */
  private @Nullable HandleFlow flow;

  Variables(List<CallFrame> frames) {
    this.frames = frames;
  }

  /** Returns each variable that a value may be in a frame. One that is fed in is left out. */
  List<Home> behind(CallFrame frame, Value handle) {
    if (!handle.isResource()) {
      return List.of();
    }
    if (flow == null) {
      flow = new HandleFlow(frames);
    }
    return flow.makersOf(frame.body(), handle).stream()
        .filter(maker -> maker.device().isPresent())
        .map(Home::new)
        .toList();
  }
}
