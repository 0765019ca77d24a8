/**
 * The groups of options that several commands share, as picocli mixins. Each checks its arguments
 * and turns them into the library's types. Internal to the command line.
 */
@NullMarked
package dev.settle.cli.options;

import org.jspecify.annotations.NullMarked;
