/** Internal: which branches of a control-flow graph decide what, over numbered blocks. */
@NullMarked
package dev.settle.dataflow.control;

import org.jspecify.annotations.NullMarked;
