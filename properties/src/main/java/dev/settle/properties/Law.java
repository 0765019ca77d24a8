package dev.settle.properties;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AddLifecycleHook;

/**
 * Marks a jqwik property as a law: it runs on a fixed seed, and a failure names it in plain words
 * and shows the shrunk counterexample. Two system properties change how laws run:
 *
 * <ul>
 *   <li>{@code settle.laws.scale} multiplies the number of tries.
 *   <li>{@code settle.laws.seed} is a number, or {@code fresh} for a new seed each time.
 * </ul>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Property
@AddLifecycleHook(LawRunner.class)
public @interface Law {
  /** Returns what must hold, as a clause such as "join is commutative". */
  String value();

  /** Returns how many samples a default run tries. */
  int tries() default 200;
}
