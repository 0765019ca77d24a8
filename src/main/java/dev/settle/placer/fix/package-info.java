/**
 * Edits a model's requests and ties until it is sound. Start at {@link
 * dev.settle.placer.fix.Fixer}.
 */
@NullMarked
package dev.settle.placer.fix;

import org.jspecify.annotations.NullMarked;
