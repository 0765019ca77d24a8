package dev.settle.planning.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** SHA-256, in hexadecimal. */
final class Digest {
  private Digest() {}

  /** Digests several texts, so that no other list of texts gives the same. */
  static String of(List<String> parts) {
    MessageDigest digest = sha256();
    parts.forEach(part -> digest.update((part.length() + ":" + part).getBytes(UTF_8)));
    return HexFormat.of().formatHex(digest.digest());
  }

  /** Digests a file, as {@code sha256sum} does, or the files below a folder one after another. */
  static String of(Path path) throws IOException {
    MessageDigest digest = sha256();
    try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS);
        OutputStream sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
      for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
        try (InputStream in = Files.newInputStream(file)) {
          in.transferTo(sink);
        }
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  /** Digests likewise, or returns "" for what cannot be read, which the run then reports. */
  static String orEmpty(Path path) {
    try {
      return of(path);
    } catch (IOException | UncheckedIOException unreadable) {
      return "";
    }
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException("every JVM has SHA-256", impossible);
    }
  }
}
