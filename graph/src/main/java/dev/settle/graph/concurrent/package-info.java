/**
 * Helpers for work on other threads. Two of them use a second core on a large input, with the
 * result of one thread: {@code SideTask} runs one step beside its caller, and {@code SecondThread}
 * shares a sequence of tasks with it. Internal.
 */
@NullMarked
package dev.settle.graph.concurrent;

import org.jspecify.annotations.NullMarked;
