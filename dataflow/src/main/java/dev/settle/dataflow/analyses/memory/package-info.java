/** The dense analyses of memory: which op wrote what a read sees, and how many bytes are live. */
@NullMarked
package dev.settle.dataflow.analyses.memory;

import org.jspecify.annotations.NullMarked;
