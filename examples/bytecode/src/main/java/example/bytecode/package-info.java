/** Finds possible null dereferences in JVM bytecode. Start with {@code Nulls}. */
@NullMarked
package example.bytecode;

import org.jspecify.annotations.NullMarked;
