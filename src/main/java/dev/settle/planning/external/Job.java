package dev.settle.planning.external;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a shell command, with a private folder. Closing it, or the end of the JVM, ends every
 * process that the command started and removes the folder.
 *
 * <p>The command's streams are files in that folder. Unlike pipes, they cannot block a command that
 * never reads, or keep Settle waiting for a background process that holds them open.
 */
final class Job implements AutoCloseable {
  /**
   * Removes the folder when its input ends, which even {@code kill -9} of the JVM brings about. It
   * first kills the command's process group, unless a second line says that this has been done.
   */
  private static final String JANITOR =
      """
      trap '' HUP INT TERM
      if read -r group && ! read -r stopped; then kill -s KILL -- "-$group" "$group"; fi
      rm -rf -- "$1" || { chmod -R u+rwx "$1"; rm -rf -- "$1"; }
      """;

  private static final Duration UNTIL_HALT = Duration.ofSeconds(30);

  private final Thread hook = new Thread(this::stop);
  private final Path folder;
  private @Nullable Process janitor;
  private @Nullable ProcessTree tree;
  private boolean started;
  private boolean stopped;

  private Job() {
    String temporary = System.getenv().getOrDefault("TMPDIR", "");
    if (temporary.isEmpty() || !Files.isDirectory(Path.of(temporary))) {
      temporary = System.getProperty("java.io.tmpdir");
    }
    folder = Path.of(temporary, "settle-" + uniqueWord()).toAbsolutePath();
  }

  /** Makes the folder, which only its owner may read. */
  static Job open() throws IOException {
    Job job = new Job();
    job.changeHook(Runtime.getRuntime()::addShutdownHook);
    try {
      job.prepare();
    } catch (IOException failure) {
      job.close();
      throw failure;
    }
    return job;
  }

  private synchronized void prepare() throws IOException {
    requireRunning();
    janitor =
        shell(JANITOR, "sh", folder.toString())
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
    Files.createDirectory(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  Path folder() {
    return folder;
  }

  Path output() {
    return folder.resolve("stdout");
  }

  Path errors() {
    return folder.resolve("stderr");
  }

  /** Starts the command, with its {@code TMPDIR} inside the folder. */
  synchronized Process start(
      String command, Path directory, Path input, Consumer<Map<String, String>> environment)
      throws IOException {
    requireRunning();
    ProcessBuilder builder =
        shell(command)
            .directory(directory.toAbsolutePath().toFile())
            .redirectInput(input.toFile())
            .redirectOutput(Redirect.appendTo(output().toFile()))
            .redirectError(Redirect.appendTo(errors().toFile()));
    String marker = "SETTLE_JOB_" + uniqueWord();
    environment.accept(builder.environment());
    builder.environment().put(marker, "1");
    builder.environment().put("TMPDIR", Files.createDirectory(folder.resolve("tmp")).toString());
    Process process = builder.start();
    started = true;
    Process elder = Objects.requireNonNull(janitor);
    tree = new ProcessTree(process.toHandle(), marker, elder.toHandle());
    elder.getOutputStream().write((process.pid() + "\n").getBytes(UTF_8));
    elder.getOutputStream().flush();
    return process;
  }

  /** Notes the processes that the command has started so far. */
  synchronized void observe() {
    if (tree != null) {
      tree.observe();
    }
  }

  /** Ends the command's processes, and keeps what they wrote. */
  synchronized void stopProcesses() {
    if (tree != null) {
      tree.stop();
      tree = null;
    }
  }

  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    stop();
    changeHook(Runtime.getRuntime()::removeShutdownHook);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void stop() {
    stopProcesses();
    if (!stopped && janitor != null) {
      try (OutputStream orders = janitor.getOutputStream()) {
        if (started) {
          orders.write("stopped\n".getBytes(UTF_8));
        }
      } catch (IOException killed) {
        // Somebody has killed the janitor, so there is nobody to tell.
      }
      janitor.onExit().join();
    }
    stopped = true;
  }

  /**
   * Adds or removes the hook, which the JVM refuses once it is shutting down. The caller then waits
   * for the halt: a run that an interrupt cut short must not be recorded as a failure.
   */
  private void changeHook(Consumer<Thread> change) {
    try {
      change.accept(hook);
    } catch (IllegalStateException shuttingDown) {
      long end = System.nanoTime() + UNTIL_HALT.toNanos();
      while (System.nanoTime() - end < 0) {
        LockSupport.parkNanos(end - System.nanoTime());
      }
      throw new CancellationException("Java is shutting down");
    }
  }

  private void requireRunning() throws IOException {
    if (stopped) {
      throw new InterruptedIOException("interrupted");
    }
  }

  /** A session of its own keeps a process group together, and apart from the terminal's signals. */
  private static ProcessBuilder shell(String... scriptAndArguments) {
    List<String> words = new ArrayList<>();
    Scripts.onPath("setsid").ifPresent(setsid -> words.add(setsid.toString()));
    words.addAll(List.of("/bin/sh", "-c"));
    words.addAll(List.of(scriptAndArguments));
    return new ProcessBuilder(words);
  }

  private static String uniqueWord() {
    return HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
  }
}
