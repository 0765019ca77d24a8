/** The equations of a problem whose nodes are already numbered. */
@NullMarked
package dev.settle.dataflow.numbered;

import org.jspecify.annotations.NullMarked;
