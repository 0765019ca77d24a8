/**
 * The search for the fewest edits that make a model sound. {@code check} and {@code fix} both run
 * it, which is why they name the same edits. Start at {@link dev.settle.placer.repair.Cure}.
 */
@NullMarked
package dev.settle.placer.repair;

import org.jspecify.annotations.NullMarked;
