/**
 * The verification kit. A test class implements one of the {@code *Laws} interfaces and inherits
 * its laws as jqwik properties.
 */
@NullMarked
package dev.settle.properties;

import org.jspecify.annotations.NullMarked;
