package dev.settle.placer;

import dev.settle.placer.CallPlacer.SoftPlacement;
import dev.settle.placer.diagnostics.Grading;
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
    Grading.Rule rule = options.bodies() ? Grading.Rule.ALL : Grading.Rule.NONE;
    return place(model, cluster, options, SoftPlacement.AS_CONFIGURED, rule);
  }

  /**
   * Places as {@link #place} does, but each body as it fares when the session runs it: softly if
   * Grappler inlines its call, and otherwise with the session's setting. A body that cannot be
   * placed is an error if loading or a signature runs it, and otherwise a warning.
   */
  public static Placement placeAsRun(Model model, Cluster cluster, PlacerOptions options) {
    return place(
        model, cluster, options.withBodies(true), SoftPlacement.AS_RUN, Grading.Rule.WHEN_RUN);
  }

  /**
   * Places as {@link #place} does, but with soft placement off in the session and in every call,
   * and with each body that cannot be placed as an error. A function that the main graph does not
   * lead to is placed too, under the path {@code NAME/}, as if its arguments could be anywhere. In
   * what is never run, a fault that is beyond edits is only a warning.
   */
  public static Placement placeStrictly(Model model, Cluster cluster, PlacerOptions options) {
    return place(
        model,
        cluster,
        options.withSoft(false).withBodies(true),
        SoftPlacement.NEVER,
        Grading.Rule.WHEN_RUN_OR_CURABLE);
  }

  private static Placement place(
      Model model,
      Cluster cluster,
      PlacerOptions options,
      SoftPlacement softPlacement,
      Grading.Rule rule) {
    Session session = new Session(model, cluster, options);
    CallPlacer calls = new CallPlacer(session, options.soft(), softPlacement, rule);
    calls.placeFrom(Invocation.entry(model.main(), options.soft()), "");
    if (softPlacement == SoftPlacement.NEVER) {
      // Start with the public functions, which nothing calls, so the rest are placed as callees.
      List<Body> functions = new ArrayList<>(model.functions());
      functions.sort(Comparator.comparing(function -> !function.function().isPublic()));
      for (Body function : functions) {
        if (!calls.hasReached(function)) {
          calls.placeFrom(Invocation.entry(function, false), function.name() + "/");
        }
      }
    }
    return new Placement(model, cluster, options, calls, calls.diagnostics());
  }
}
