/** What each law does in one try. Internal: its types are public only for the laws. */
@NullMarked
package dev.settle.properties.trials;

import org.jspecify.annotations.NullMarked;
