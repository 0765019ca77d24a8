package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;
import static org.junit.platform.launcher.EngineFilter.includeEngines;

import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs one law on a subject as a user's build would, without failing this one. */
final class Verdict {
  private Verdict() {}

  /** Returns the message with which the law fails, if it does. */
  static Optional<String> of(Class<?> subject, String law) {
    assumeTrue(
        System.getProperty("settle.laws.scale") == null,
        "a verdict is expected at the default number of tries");
    Method method =
        Stream.of(subject.getMethods())
            .filter(one -> one.getName().equals(law))
            .findFirst()
            .orElseThrow();
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectMethod(subject, method))
                .filters(includeEngines("jqwik"))
                // Reports then go to the listener, and not to standard output.
                .configurationParameter("jqwik.reporting.usejunitplatform", "true")
                .build(),
            listener);
    TestExecutionSummary summary = listener.getSummary();
    assertEquals(1, summary.getTestsStartedCount());
    return summary.getFailures().stream()
        .map(failure -> failure.getException().getMessage())
        .findFirst();
  }

  /** Returns the message with which the law must fail. */
  static String failure(Class<?> subject, String law) {
    return of(subject, law)
        .orElseThrow(() -> new AssertionError(subject.getSimpleName() + " passed " + law));
  }

  /** Reads the graph of a failure's counterexample, as {@code settle analyze} would. */
  static OpGraph counterexample(String message) {
    String heading = "Counterexample:\n";
    String text =
        message.substring(
            message.indexOf(heading) + heading.length(), message.indexOf("To repeat this run"));
    return MlirReader.read(text);
  }
}
