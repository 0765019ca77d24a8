/**
 * Finds every error, dropped request and copy of a model on a cluster. Start at {@link
 * dev.settle.placer.check.Check}.
 */
@NullMarked
package dev.settle.placer.check;

import org.jspecify.annotations.NullMarked;
