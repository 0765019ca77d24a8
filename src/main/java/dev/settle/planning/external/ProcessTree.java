package dev.settle.planning.external;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * A process and all that it has started.
 *
 * <p>An orphan is nobody's descendant, so a process also belongs if it was once seen as one, if it
 * is in the root's session, or if it has inherited a marker in its environment. The last two need
 * Linux's {@code /proc}.
 */
final class ProcessTree {
  private static final Duration TO_CLEAN_UP = Duration.ofMillis(500);
  private static final int MOST_ROUNDS = 200;
  private static final Duration POLL = Duration.ofMillis(20);

  /** Three fields of {@code /proc/PID/stat}. The start is in clock ticks since the boot. */
  private record Stat(boolean zombie, long session, long start) {
    private static final int STATE = 0;
    private static final int SESSION = 3;
    private static final int START = 19;

    static Optional<Stat> of(ProcessHandle process) {
      // The fields follow the program's name, which is in brackets and may hold any character.
      return readProc(process, "stat")
          .map(text -> List.of(text.substring(text.lastIndexOf(')') + 1).strip().split(" ")))
          .filter(fields -> fields.size() > START)
          .map(
              fields ->
                  new Stat(
                      fields.get(STATE).equals("Z"),
                      Long.parseLong(fields.get(SESSION)),
                      Long.parseLong(fields.get(START))));
    }
  }

  private final ProcessHandle root;
  private final String marker;
  private final long earliestStart;
  private final Set<ProcessHandle> members = new HashSet<>();

  /**
   * Begins to follow a process.
   *
   * @param marker the name of a variable that is in the root's environment and in no older one
   * @param elder a live process that started before the root; no older one is looked into
   */
  ProcessTree(ProcessHandle root, String marker, ProcessHandle elder) {
    this.root = root;
    this.marker = marker;
    earliestStart = Stat.of(elder).map(Stat::start).orElse(0L);
    members.add(root);
  }

  /** Notes the present descendants, which may be orphans later. */
  void observe() {
    members.removeIf(member -> !member.isAlive());
    if (root.isAlive()) {
      root.descendants().forEach(members::add);
    }
  }

  /** Asks every member to end, and then kills those that have not. */
  void stop() {
    List<ProcessHandle> running = running();
    running.forEach(ProcessHandle::destroy);
    long end = System.nanoTime() + TO_CLEAN_UP.toNanos();
    while (!running.isEmpty() && System.nanoTime() - end < 0) {
      LockSupport.parkNanos(POLL.toNanos());
      running = running();
    }
    // A member may fork while it is killed, so each round looks again. Rounds are counted, not
    // timed, as on a busy machine one look may take seconds.
    for (int round = 0; !running.isEmpty() && round < MOST_ROUNDS; round++) {
      running.forEach(ProcessHandle::destroyForcibly);
      LockSupport.parkNanos(POLL.toNanos());
      running = running();
    }
  }

  private List<ProcessHandle> running() {
    observe();
    ProcessHandle.allProcesses().filter(this::belongs).forEach(members::add);
    return members.stream()
        .filter(member -> member.isAlive() && Stat.of(member).filter(Stat::zombie).isEmpty())
        .toList();
  }

  private boolean belongs(ProcessHandle process) {
    return members.contains(process)
        || process.parent().filter(members::contains).isPresent()
        || Stat.of(process)
            .filter(stat -> stat.start() >= earliestStart)
            .filter(stat -> stat.session() == root.pid() || hasMarker(process))
            .isPresent();
  }

  private boolean hasMarker(ProcessHandle process) {
    return readProc(process, "environ").filter(text -> text.contains(marker + "=")).isPresent();
  }

  private static Optional<String> readProc(ProcessHandle process, String entry) {
    try {
      Path file = Path.of("/proc", Long.toString(process.pid()), entry);
      return Optional.of(new String(Files.readAllBytes(file), ISO_8859_1));
    } catch (IOException goneOrForeign) {
      return Optional.empty();
    }
  }
}
