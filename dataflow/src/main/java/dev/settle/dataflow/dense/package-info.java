/** The equations of dense analyses, which have a fact at each program point. Internal. */
@NullMarked
package dev.settle.dataflow.dense;

import org.jspecify.annotations.NullMarked;
