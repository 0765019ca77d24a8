/**
 * Two ways to use a second core on a large input, both with the result of one thread. {@code
 * SideTask} runs one step beside its caller, and {@code SecondThread} shares a sequence of tasks
 * with it. Internal.
 */
@NullMarked
package dev.settle.graph.concurrent;

import org.jspecify.annotations.NullMarked;
