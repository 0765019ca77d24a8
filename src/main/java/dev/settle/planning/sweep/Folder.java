package dev.settle.planning.sweep;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.settle.graph.InputException;
import dev.settle.io.InputFiles;
import dev.settle.io.OutputFiles;
import dev.settle.io.OutputFiles.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A sweep's folder, which several processes may share without a lock. Each file appears whole or
 * not at all. Paths are relative to the folder.
 */
final class Folder {
  static final String RUNS = "runs";
  static final String SPLITS = "splits";
  static final String BOUNDS = "bounds";
  static final String SUPERSEDED = "superseded";

  private static final List<String> PARTS =
      List.of(RUNS, SPLITS, BOUNDS, Sweep.CHARTS, Sweep.TABLES);
  private static final Pattern DRAFT = Pattern.compile("\\.settle-\\p{XDigit}{1,16}\\.tmp");
  private static final String TABLE_START = "graph,cluster,";
  private static final int MOST_ATTEMPTS = 20;

  private final Path root;

  /**
   * Creates the folder's parts, and removes the drafts that a killed sweep left in them.
   *
   * @throws InputException if it cannot be written, or holds results of something else
   */
  Folder(Path root) {
    this.root = root;
    // The runs are looked for last, since another shard may be creating the parts, those first.
    boolean taken = Files.exists(resolve(Sweep.TABLE)) || Files.exists(resolve(Sweep.CHARTS));
    if (taken && !Files.isDirectory(resolve(RUNS))) {
      throw new InputException(
          root, "has results that no sweep can make again; choose another folder");
    }
    create(root);
    PARTS.forEach(part -> create(resolve(part)));
    for (String part : PARTS) {
      files(part).stream().filter(Folder::isDraft).forEach(this::delete);
    }
    // Another command may be writing beside the table, so there a draft must also look like it.
    files("").stream().filter(file -> isDraft(file) && startsLikeTable(file)).forEach(this::delete);
  }

  Path resolve(String path) {
    return root.resolve(path);
  }

  private static void create(Path part) {
    try {
      Files.createDirectories(part);
    } catch (IOException failure) {
      String reason = Files.exists(part) ? "it is not a folder" : InputFiles.reason(failure);
      throw new InputException(part, "cannot write: " + reason, failure);
    }
  }

  /** Lists the plain files in one of the parts. */
  List<Path> files(String part) {
    try (Stream<Path> entries = Files.list(resolve(part))) {
      return entries.filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS)).sorted().toList();
    } catch (IOException | UncheckedIOException failure) {
      throw new InputException(resolve(part), "cannot list its files", failure);
    }
  }

  private static boolean isDraft(Path file) {
    return DRAFT.matcher(String.valueOf(file.getFileName())).matches();
  }

  private static boolean startsLikeTable(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return TABLE_START.startsWith(
          new String(in.readNBytes(TABLE_START.length()), StandardCharsets.UTF_8));
    } catch (IOException gone) {
      return false;
    }
  }

  void write(String path, Content<OutputStream> content) {
    persistently(() -> OutputFiles.write(resolve(path), content));
  }

  /**
   * Has a split written among the runs and then moves it, so not even a kill litters the splits.
   */
  void writeSplit(String path, Consumer<Path> writer) {
    persistently(
        () -> {
          String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
          Path draft = resolve(RUNS).resolve(".settle-" + unique + ".tmp");
          writer.accept(draft);
          try {
            Files.move(draft, resolve(path), REPLACE_EXISTING);
          } catch (IOException failure) {
            delete(draft);
            throw new InputException(
                resolve(path), "cannot write: " + InputFiles.reason(failure), failure);
          }
        });
  }

  /** A shard that starts cannot tell a live draft from a dead one, so a write may lose its own. */
  private static void persistently(Runnable write) {
    for (int attempt = 1; ; attempt++) {
      try {
        write.run();
        return;
      } catch (InputException failure) {
        if (attempt == MOST_ATTEMPTS || !(failure.getCause() instanceof IOException)) {
          throw failure;
        }
      }
    }
  }

  /** Returns where {@link #supersede} keeps a file. */
  Path superseded(String generation, String path) {
    return resolve(SUPERSEDED).resolve(generation).resolve(path);
  }

  /** Moves a file out of the way of a new one, unless it is gone. */
  void supersede(String generation, String path) {
    Path kept = superseded(generation, path);
    create(kept.resolveSibling(""));
    try {
      Files.move(resolve(path), kept);
    } catch (NoSuchFileException | FileAlreadyExistsException done) {
      // Another shard was first, or this is the split of a run that has none.
    } catch (IOException failure) {
      throw new InputException(kept, "cannot write: " + InputFiles.reason(failure), failure);
    }
  }

  void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException failure) {
      throw new InputException(file, "cannot delete: " + InputFiles.reason(failure), failure);
    }
  }
}
