package dev.settle.properties;

import dev.settle.properties.generators.Program;
import dev.settle.properties.trials.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    double scale = Double.parseDouble(System.getProperty(SCALE, "1"));
    attributes.setTries(Math.max((int) Math.ceil(law.tries() * scale), filesOf(context)));
    // Each law of each subject gets samples of its own.
    String name = context.containerClass().getName() + "." + context.targetMethod().getName();
    attributes.setSeed(Long.toString(seed * 31 + name.hashCode()));
    attributes.setWhenFixedSeed(FixedSeedMode.ALLOW);
    attributes.setAfterFailure(AfterFailureMode.RANDOM_SEED);

    List<PropertyExecutionResult> results = new ArrayList<>();
    Optional<String> lack = Evidence.lackingIn(() -> results.add(property.execute()));
    PropertyExecutionResult result = results.get(0);
    // With fewer tries than a law asks for, it may meet nothing by chance.
    if (result.status() == PropertyExecutionResult.Status.SUCCESSFUL
        && scale >= 1
        && lack.isPresent()) {
      return result.mapToFailed(
          new AssertionError(
              "Untested law: %s.\nIt tested nothing: %s.".formatted(law.value(), lack.get())));
    }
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

  /** Returns how many of the user's own programs the law must meet. */
  private static int filesOf(PropertyLifecycleContext context) {
    if (!List.of(context.targetMethod().getParameterTypes()).contains(Program.class)) {
      return 0;
    }
    Object subject = context.testInstance();
    int tried = subject instanceof OnPrograms laws ? laws.programs().fixedCount() : 0;
    int run = subject instanceof OnRuns laws ? laws.runnablePrograms().fixedCount() : 0;
    return Math.max(tried, run);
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
