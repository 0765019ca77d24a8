package dev.settle.planning.sweep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps a folder's charts and tables current. Each ends in a comment with a digest of its name and
 * text, which tells it from a file that the user made, copied or edited. Those are never lost.
 */
final class FigureFiles {
  private static final Pattern FIGURE = Pattern.compile(".*\\.(svg|md|tex)");
  private static final int HASH_DIGITS = 16;

  /** The start of a chart from 0.1.0, which has no such comment. The group is its objective. */
  private static final Pattern UNSTAMPED =
      Pattern.compile(
          """
          <svg xmlns="[^"]*" width="760" height="\\d+" role="img">
          <title>Predicted (?:value over the best found|(\\S+)); lower is better</title>
          """);

  private final Folder folder;
  private final List<String> notes = new ArrayList<>();

  FigureFiles(Folder folder) {
    this.folder = folder;
  }

  /** Says which of the user's files were moved out of the way. */
  List<String> notes() {
    return notes;
  }

  /** Writes these texts under their names, and deletes what else a sweep wrote in that part. */
  void replace(String part, Map<String, String> texts) {
    for (Path file : folder.files(part)) {
      String name = String.valueOf(file.getFileName());
      if (FIGURE.matcher(name).matches()) {
        clear(file, part + "/" + name, texts.containsKey(name));
      }
    }
    texts.forEach(
        (name, text) -> {
          byte[] bytes = text.getBytes(UTF_8);
          String stamp = stamp(name, new String(bytes, ISO_8859_1));
          folder.write(part + "/" + name, out -> out.write((text + stamp).getBytes(UTF_8)));
        });
  }

  private void clear(Path file, String path, boolean wanted) {
    String bytes;
    try {
      bytes = Files.readString(file, ISO_8859_1);
    } catch (NoSuchFileException gone) {
      return;
    } catch (IOException unreadable) {
      bytes = "";
    }
    boolean ours = isOurs(String.valueOf(file.getFileName()), bytes);
    if (ours && !wanted) {
      folder.delete(file);
    } else if (!ours && wanted) {
      String generation = "edited-" + Digest.of(List.of(bytes)).substring(0, HASH_DIGITS);
      folder.supersede(generation, path);
      notes.add(
          path
              + " is not as a sweep wrote it, and was moved to "
              + folder.superseded(generation, path));
    }
  }

  private static boolean isOurs(String name, String bytes) {
    Matcher old = UNSTAMPED.matcher(bytes);
    if (old.lookingAt()) {
      return name.equals((old.group(1) == null ? "summary" : old.group(1)) + ".svg");
    }
    String text = bytes.substring(0, bytes.lastIndexOf('\n', bytes.length() - 2) + 1);
    return bytes.equals(text + stamp(name, text));
  }

  private static String stamp(String name, String bytes) {
    String words =
        "Written by settle sweep: " + Digest.of(List.of(name, bytes)).substring(0, HASH_DIGITS);
    return name.endsWith(".tex") ? "% " + words + "\n" : "<!-- " + words + " -->\n";
  }
}
