/**
 * The naive solver that answers are compared with. It shares no code with the real one. Internal:
 * its types are public only for the laws.
 */
@NullMarked
package dev.settle.properties.reference;

import org.jspecify.annotations.NullMarked;
