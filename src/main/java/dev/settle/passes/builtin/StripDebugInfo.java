package dev.settle.passes.builtin;

import dev.settle.graph.Block;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;

/** Forgets where ops and arguments came from. */
final class StripDebugInfo implements Pass {
  @Override
  public String name() {
    return "strip-debuginfo";
  }

  @Override
  public String description() {
    return "Removes the location of every op and block argument.";
  }

  @Override
  public Scope scope() {
    return Scope.ANY;
  }

  @Override
  public void run(PassContext context) {
    for (Op op : context.walk()) {
      op.setLocation(Location.UNKNOWN);
      op.regions().forEach(region -> region.blocks().forEach(StripDebugInfo::stripArguments));
    }
  }

  private static void stripArguments(Block block) {
    for (int i = 0; i < block.arguments().size(); i++) {
      block.argument(i).setLocation(Location.UNKNOWN);
    }
  }
}
