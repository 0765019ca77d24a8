/** Methods that prove their plan optimal, and the linear form of the dynamic programme. */
@NullMarked
package dev.settle.planning.exact;

import org.jspecify.annotations.NullMarked;
