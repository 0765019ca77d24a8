package dev.settle.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.settle.graph.InputException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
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

  private OutputFiles() {}

  /** Writes {@code text} in UTF-8, replacing any file of that name. */
  public static void writeText(Path target, String text) {
    write(target, out -> out.write(text.getBytes(UTF_8)));
  }

  /** Writes a file, replacing any of that name and keeping its permissions. */
  public static void write(Path target, Content<OutputStream> content) {
    if (Files.isDirectory(target)) {
      throw new InputException(target, "cannot write: it is a folder");
    }
    try {
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        // A pipe or a device, such as /dev/stdout, must be written to, not replaced.
        fill(Files.newOutputStream(target), content);
      } else {
        Path real = Files.exists(target) ? target.toRealPath() : target;
        viaDraft(real, draft -> fill(createLike(real, draft), content));
      }
    } catch (IOException failure) {
      throw cannotWrite(target, failure);
    }
  }

  /** Writes a folder. The target must not exist, or be an empty folder: nothing is overwritten. */
  public static void writeFolder(Path target, Content<Path> content) {
    try {
      if (Files.exists(target) && !isEmptyFolder(target)) {
        throw new InputException(target, "already exists; remove it or choose another name");
      }
      viaDraft(
          target,
          draft -> {
            copyPermissions(target, Files.createDirectory(draft));
            content.writeTo(draft);
          });
    } catch (IOException failure) {
      throw cannotWrite(target, failure);
    }
  }

  /** Refuses a target that is one of the inputs, or lies inside one: an input is never changed. */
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
  }

  private static OutputStream createLike(Path target, Path draft) throws IOException {
    OutputStream file = Files.newOutputStream(draft, CREATE_NEW);
    copyPermissions(target, draft);
    return file;
  }

  /** What replaces a private file must stay private. */
  private static void copyPermissions(Path target, Path draft) throws IOException {
    if (Files.exists(target)
        && Files.getFileAttributeView(draft, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
    }
  }

  private static void fill(OutputStream file, Content<OutputStream> content) throws IOException {
    try (OutputStream out = new BufferedOutputStream(file, 1 << 16)) {
      content.writeTo(out);
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  private static void viaDraft(Path target, Content<Path> content) throws IOException {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = target.toAbsolutePath().resolveSibling(".settle-" + unique + ".tmp");
    Thread cleanUp = new Thread(() -> delete(draft));
    Runtime.getRuntime().addShutdownHook(cleanUp);
    try {
      content.writeTo(draft);
      Files.move(draft, target, ATOMIC_MOVE);
    } finally {
      delete(draft);
      Runtime.getRuntime().removeShutdownHook(cleanUp);
    }
  }

  private static void delete(Path draft) {
    if (!Files.exists(draft, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try (Stream<Path> tree = Files.walk(draft)) {
      List<Path> deepestFirst = tree.sorted(Comparator.reverseOrder()).toList();
      for (Path path : deepestFirst) {
        Files.deleteIfExists(path);
      }
    } catch (IOException failure) {
      throw cannotWrite(draft, failure);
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
