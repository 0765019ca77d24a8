/**
 * Draws a placed model, with what only its page holds: its calls, XLA's clusters, the totals over
 * all calls, and the cluster and options. This package is internal.
 */
@NullMarked
package dev.settle.report.calls;

import org.jspecify.annotations.NullMarked;
