package dev.settle.placer;

import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.diagnostics.Findings;
import dev.settle.placer.groups.Invocation;
import dev.settle.placer.lowering.Session;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Predicts where a TensorFlow session puts each node of a model.
 *
 * <p>It takes TensorFlow's steps in TensorFlow's order, so the devices and the first error are the
 * same. Unlike TensorFlow it goes on after an error, and it places the bodies of functions at once.
 * Read the model with {@link Model#readLeniently} to have missing inputs and functions as findings.
 */
public final class Placer {
  private Placer() {}

  /**
   * Places the main graph, and each function that it calls. The model is not changed, and later
   * edits to it do not change the result.
   *
   * @throws dev.settle.graph.InputException if calls nest or expand past a limit
   */
  public static Placement place(Model model, Cluster cluster, PlacerOptions options) {
    return place(model, cluster, options, false);
  }

  /**
   * Places as {@link #place} does, but with soft placement off in the session and in every call,
   * and with each body that cannot be placed as an error. A function that the main graph does not
   * lead to is placed too, under the path {@code NAME/}, as if its arguments could be anywhere.
   */
  public static Placement placeStrictly(Model model, Cluster cluster, PlacerOptions options) {
    return place(model, cluster, options.withSoft(false).withBodies(true), true);
  }

  private static Placement place(
      Model model, Cluster cluster, PlacerOptions options, boolean isStrict) {
    Session session = new Session(model, cluster, options);
    Findings findings = new Findings();
    CallPlacer calls =
        new CallPlacer(
            session, isStrict, findings, options.bodies() ? Severity.ERROR : Severity.WARNING);
    calls.placeFrom(Invocation.entry(model.main(), options.soft()), "");
    if (isStrict) {
      // Start with the public functions, which nothing calls, so the rest are placed as callees.
      List<Body> functions = new ArrayList<>(model.functions());
      functions.sort(Comparator.comparing(function -> !function.function().isPublic()));
      for (Body function : functions) {
        if (!calls.hasReached(function)) {
          calls.placeFrom(Invocation.entry(function, false), function.name() + "/");
        }
      }
    }
    return new Placement(model, cluster, options, calls, findings.finish());
  }
}
