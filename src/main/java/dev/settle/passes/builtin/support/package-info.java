/** What several of Settle's own passes share. Internal: it may change in any release. */
@NullMarked
package dev.settle.passes.builtin.support;

import org.jspecify.annotations.NullMarked;
