package dev.settle.placer.repair;

import dev.settle.placer.Diagnostic;
import dev.settle.placer.Placement;
import java.util.List;

/** Says what is wrong with a model as it is now. The search asks after each trial. */
public interface Judge {
  /**
   * Returns the errors of a placement by {@code Placer.placeStrictly}: all that a cure should end.
   */
  List<Diagnostic> strictErrors(Placement placement);
}
