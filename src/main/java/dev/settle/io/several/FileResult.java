package dev.settle.io.several;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What a command made of one of several files.
 *
 * @param status the exit status that the file alone would give
 * @param output what the command printed for it, which is nothing if there is an error
 * @param error why the command could not handle the file
 */
public record FileResult(Path file, int status, String output, Optional<String> error) {}
