package dev.settle.properties;

import java.util.List;
import java.util.Random;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.FixedSeedMode;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyAttributes;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** Seeds and scales a {@link Law}, and words its failure. */
final class LawRunner implements AroundPropertyHook {
  private static final String SEED = "settle.laws.seed";
  private static final String SCALE = "settle.laws.scale";

  /** It remarks on each law with more edge cases than tries, which is most laws of three facts. */
  private static final Logger EDGE_CASES =
      Logger.getLogger("net.jqwik.engine.properties.RandomizedShrinkablesGenerator");

  static {
    EDGE_CASES.setLevel(Level.WARNING);
  }

  @Override
  public PropertyExecutionResult aroundProperty(
      PropertyLifecycleContext context, PropertyExecutor property) {
    Law law = context.findAnnotation(Law.class).orElseThrow();
    long seed = seed();
    PropertyAttributes attributes = context.attributes();
    attributes.setTries(
        (int) Math.ceil(law.tries() * Double.parseDouble(System.getProperty(SCALE, "1"))));
    // Each law of each subject gets samples of its own.
    String name = context.containerClass().getName() + "." + context.targetMethod().getName();
    attributes.setSeed(Long.toString(seed * 31 + name.hashCode()));
    attributes.setWhenFixedSeed(FixedSeedMode.ALLOW);
    attributes.setAfterFailure(AfterFailureMode.RANDOM_SEED);

    PropertyExecutionResult result = property.execute();
    if (result.status() != PropertyExecutionResult.Status.FAILED
        || result.falsifiedParameters().isEmpty()) {
      return result;
    }
    Throwable cause = result.throwable().orElseThrow();
    String message =
        """
        Broken law: %s.
        %s
        Counterexample:
        %s
        To repeat this run, pass -D%s=%d"""
            .formatted(
                law.value(),
                cause instanceof AssertionError ? cause.getMessage() : cause,
                print(result.falsifiedParameters().get()),
                SEED,
                seed);
    return result.mapToFailed(new AssertionError(message, cause));
  }

  private static long seed() {
    String seed = System.getProperty(SEED, "1");
    return seed.equals("fresh") ? new Random().nextInt(Integer.MAX_VALUE) : Long.parseLong(seed);
  }

  private static String print(List<Object> sample) {
    return sample.stream()
        .map(part -> String.valueOf(part).stripTrailing())
        .collect(Collectors.joining("\n"));
  }
}
