/** The code of docs/writing-a-dialect.md. In its own package, it sees only the public API. */
@NullMarked
package dev.settle.toy;

import org.jspecify.annotations.NullMarked;
