package dev.settle.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.settle.graph.InputException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes each output beside its target and then moves it into place, so that a failure or an
 * interrupt leaves nothing half-written. Every failure is an {@link InputException}.
 */
public final class OutputFiles {
  /** Fills a file or a folder. */
  @FunctionalInterface
  public interface Content<T> {
    /** Writes all of the content to {@code destination}. */
    void writeTo(T destination) throws IOException;
  }

  private static final Path DESCRIPTORS = Path.of("/dev/fd");
  private static final int MOST_LINKS = 40;

  private OutputFiles() {}

  /** Writes {@code text} in UTF-8, replacing any file of that name. */
  public static void writeText(Path target, String text) {
    write(target, out -> out.write(text.getBytes(UTF_8)));
  }

  /** Writes a file, replacing any of that name and keeping its permissions. */
  public static void write(Path target, Content<OutputStream> content) {
    write(target, List.of(), content);
  }

  /**
   * Writes a file that shows what is in the {@code originals}, and so is as private as they are.
   */
  public static void write(Path target, List<Path> originals, Content<OutputStream> content) {
    if (Files.isDirectory(target)) {
      throw new InputException(target, "cannot write: it is a folder");
    }
    try {
      Path real = followLinks(target);
      if (isStream(real)) {
        fill(Files.newOutputStream(real, APPEND), content);
      } else if (Files.exists(real) && !Files.isWritable(real)) {
        throw new AccessDeniedException(real.toString());
      } else {
        PendingFiles.OF_PROCESS.write(
            real,
            draft -> {
              Permissions.createFile(draft, limits(originals, real));
              Permissions.inherit(draft, real, originals);
            },
            draft -> fill(Files.newOutputStream(draft, WRITE), content));
      }
    } catch (IOException failure) {
      throw cannotWrite(target, failure);
    }
  }

  /**
   * Writes a folder, as private as the {@code originals}. The target must not exist, or be an empty
   * folder: nothing is overwritten.
   */
  public static void writeFolder(Path target, List<Path> originals, Content<Path> content) {
    try {
      if (Files.exists(target) && !isEmptyFolder(target)) {
        throw new InputException(target, "already exists; remove it or choose another name");
      }
      Path real = followLinks(target);
      PendingFiles.OF_PROCESS.write(
          real,
          draft -> {
            Permissions.createFolder(draft, limits(originals, real));
            Permissions.inherit(draft, real, originals);
          },
          content);
    } catch (IOException failure) {
      throw cannotWrite(target, failure);
    }
  }

  /**
   * Checks a target before the work that fills it. Refuses one that is an input or lies inside one,
   * since an input is never changed, and one whose folder is missing.
   */
  public static void requireApart(Path target, Path... inputs) {
    try {
      Path existing = target.toAbsolutePath();
      while (!Files.exists(existing) && existing.getParent() != null) {
        existing = existing.getParent();
      }
      for (Path input : inputs) {
        if (Files.exists(input) && Files.isRegularFile(input) != Files.isDirectory(input)) {
          if (existing.toRealPath().startsWith(input.toRealPath())) {
            throw new InputException(target, "would change the input; choose another name");
          }
        }
      }
    } catch (IOException failure) {
      throw cannotWrite(target, failure);
    }
    Path folder = target.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      throw new InputException(target, "cannot write: there is no folder " + folder);
    }
  }

  /** Returns where a chain of links ends, whether or not a file is there yet. */
  private static Path followLinks(Path target) throws IOException {
    Path path = target.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(path) && !isDescriptor(path); links++) {
      if (links == MOST_LINKS) {
        throw new IOException("too many levels of symbolic links");
      }
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    return path;
  }

  /** A pipe, a device or an open descriptor must be written to, not replaced. */
  private static boolean isStream(Path path) throws IOException {
    return Files.exists(path) && (!Files.isRegularFile(path) || isDescriptor(path));
  }

  /** Such as /dev/stdout, which may stand for a file that the shell is appending to. */
  private static boolean isDescriptor(Path path) throws IOException {
    Path folder = path.getParent();
    return folder != null && Files.exists(DESCRIPTORS) && Files.isSameFile(folder, DESCRIPTORS);
  }

  /** Lists what a draft must be as private as: the originals, and what it will replace. */
  private static List<Path> limits(List<Path> originals, Path replaced) {
    return Stream.concat(originals.stream(), Stream.of(replaced)).toList();
  }

  private static void fill(OutputStream file, Content<OutputStream> content) throws IOException {
    try (OutputStream out = new BufferedOutputStream(file, 1 << 16)) {
      content.writeTo(out);
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  private static boolean isEmptyFolder(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries.findAny().isEmpty();
    }
  }

  private static InputException cannotWrite(Path target, IOException failure) {
    return new InputException(target, "cannot write: " + InputFiles.reason(failure), failure);
  }
}
