package dev.settle.planning.external;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Reads a file that a command is writing: each new line as it comes, or only the last few. */
final class Tail {
  private static final int MOST_FOLLOWED_BYTES = 256 << 10;
  private static final int WINDOW_BYTES = 64 << 10;
  private static final int MOST_LINES = 8;
  private static final int MOST_CHARACTERS = 600;

  private final Path file;
  private final Consumer<String> listener;
  private int followed;

  Tail(Path file, Consumer<String> listener) {
    this.file = file;
    this.listener = listener;
  }

  /** Passes on the new lines, and an unfinished one too if the command has {@code ended}. */
  void follow(boolean ended) throws IOException {
    if (followed == MOST_FOLLOWED_BYTES) {
      return;
    }
    byte[] fresh = read(file, followed, MOST_FOLLOWED_BYTES - followed);
    boolean full = followed + fresh.length == MOST_FOLLOWED_BYTES;
    int end = fresh.length;
    while (!ended && !full && end > 0 && fresh[end - 1] != '\n' && fresh[end - 1] != '\r') {
      end--;
    }
    followed += end;
    // The limit may cut a line, and so a secret, in two.
    List<String> lines = hidden(new String(fresh, 0, end, UTF_8)).lines().toList();
    lines.subList(0, full ? Math.max(0, lines.size() - 1) : lines.size()).forEach(listener);
    if (full) {
      listener.accept("(the rest of the method's standard error is not shown)");
    }
  }

  /** Returns the last few lines of a file as one line, without secrets. */
  static String of(Path file) throws IOException {
    long start = Math.max(0, Files.size(file) - WINDOW_BYTES);
    String window = hidden(new String(read(file, start, WINDOW_BYTES), UTF_8));
    List<String> lines = window.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    String end =
        String.join(" | ", lines.subList(Math.max(0, lines.size() - MOST_LINES), lines.size()));
    return end.length() > MOST_CHARACTERS
        ? "..." + end.substring(end.offsetByCodePoints(end.length() - MOST_CHARACTERS, 1))
        : end;
  }

  /** Returns the start of a message that quotes the command's output, without secrets. */
  static String shortened(String message) {
    String text = hidden(message);
    return text.length() > MOST_CHARACTERS
        ? text.substring(0, text.offsetByCodePoints(MOST_CHARACTERS, -1)) + "..."
        : text;
  }

  private static String hidden(String text) {
    return text.isEmpty() ? text : Secrets.hide(text, System.getenv());
  }

  private static byte[] read(Path file, long start, int most) throws IOException {
    try (SeekableByteChannel channel = Files.newByteChannel(file);
        InputStream in = Channels.newInputStream(channel.position(start))) {
      return in.readNBytes(most);
    }
  }
}
