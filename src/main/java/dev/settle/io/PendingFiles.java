package dev.settle.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.settle.io.OutputFiles.Content;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * The outputs that are being written, each under a hidden name beside its target.
 *
 * <p>Other threads run on while the JVM shuts down. So {@link #abandon} both removes the drafts and
 * stops any more from being begun or moved into place.
 */
final class PendingFiles {
  /** Those of this process, which are abandoned on an interrupt. */
  static final PendingFiles OF_PROCESS = new PendingFiles();

  private static final int MOST_ATTEMPTS = 20;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(OF_PROCESS::abandon));
  }

  private final Set<Path> open = new HashSet<>();
  private boolean abandoned;

  /** Makes a draft with {@code create}, fills it with {@code fill}, and moves it into place. */
  void write(Path target, Content<Path> create, Content<Path> fill) throws IOException {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = target.toAbsolutePath().resolveSibling(".settle-" + unique + ".tmp");
    try {
      begin(draft, create);
      fill.writeTo(draft);
      finish(draft, target);
    } finally {
      discard(draft);
    }
  }

  synchronized void abandon() {
    abandoned = true;
    Set.copyOf(open).forEach(this::discard);
  }

  private synchronized void begin(Path draft, Content<Path> create) throws IOException {
    requireRunning();
    open.add(draft);
    create.writeTo(draft);
  }

  private synchronized void finish(Path draft, Path target) throws IOException {
    requireRunning();
    Files.move(draft, target, ATOMIC_MOVE);
  }

  private void requireRunning() throws IOException {
    if (abandoned) {
      throw new InterruptedIOException("interrupted");
    }
  }

  private synchronized void discard(Path draft) {
    open.remove(draft);
    for (int i = 0; i < MOST_ATTEMPTS && Files.exists(draft, LinkOption.NOFOLLOW_LINKS); i++) {
      try (Stream<Path> tree = Files.walk(draft)) {
        for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(path);
        }
      } catch (IOException | UncheckedIOException ignored) {
        // A folder's writer may have just added a file, which the next attempt finds.
      }
    }
  }
}
