/** Checked mode: tests an analysis against its laws, on the facts that a solve meets. Internal. */
@NullMarked
package dev.settle.dataflow.checked;

import org.jspecify.annotations.NullMarked;
