package dev.settle.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFilesTest {
  @TempDir Path folder;

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
    Path target = Files.writeString(folder.resolve("out.txt"), "old");

    InputException failure =
        assertThrows(
            InputException.class,
            () ->
                OutputFiles.write(
                    target,
                    out -> {
                      out.write(new byte[1 << 20]);
                      throw new IOException("No space left on device");
                    }));

    assertEquals(target + ": cannot write: No space left on device", failure.getMessage());
    assertEquals("old", Files.readString(target));
    assertEquals(List.of(target), entries());
  }

  @Test
  void aFailedFolderLeavesNothing() throws IOException {
    assertThrows(
        InputException.class,
        () ->
            OutputFiles.writeFolder(
                folder.resolve("model"),
                List.of(),
                draft -> {
                  Files.writeString(draft.resolve("part"), "half");
                  throw new IOException("No space left on device");
                }));

    assertEquals(List.of(), entries());
  }

  @Test
  void aFolderWithContentIsNotReplaced() throws IOException {
    Path kept = Files.writeString(folder.resolve("kept"), "mine");

    assertThrows(
        InputException.class, () -> OutputFiles.writeFolder(folder, List.of(), draft -> {}));
    assertEquals("mine", Files.readString(kept));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPrivateFileStaysPrivate() throws IOException {
    Path target = Files.writeString(folder.resolve("out.txt"), "old");
    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-------"));

    OutputFiles.writeText(target, "new");

    assertEquals("new", Files.readString(target));
    assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(target)));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkIsWrittenThrough() throws IOException {
    Path real = Files.writeString(folder.resolve("real.txt"), "old");
    Path link = Files.createSymbolicLink(folder.resolve("link.txt"), real);

    OutputFiles.writeText(link, "new");

    assertTrue(Files.isSymbolicLink(link));
    assertEquals("new", Files.readString(real));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anInputIsRefusedUnderAnyName() throws IOException {
    Path model = Files.createDirectory(folder.resolve("model"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), model);

    for (Path target : List.of(model, link, link.resolve("assets/new.txt"))) {
      assertThrows(InputException.class, () -> OutputFiles.requireApart(target, model));
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkToNoFileYetIsWrittenThrough() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link.txt"), Path.of("real.txt"));

    OutputFiles.writeText(link, "new");

    assertEquals("new", Files.readString(folder.resolve("real.txt")));
  }

  @Test
  void aMissingFolderIsFoundBeforeTheWork() {
    Path target = folder.resolve("missing/out.txt");

    InputException failure =
        assertThrows(InputException.class, () -> OutputFiles.requireApart(target));

    assertEquals(
        target + ": cannot write: there is no folder " + target.getParent(), failure.getMessage());
  }

  @Test
  void anInterruptLeavesTheOldFileAndNothingElse() throws IOException {
    Path target = Files.writeString(folder.resolve("out.txt"), "old");
    PendingFiles drafts = new PendingFiles();

    assertThrows(
        InterruptedIOException.class,
        () -> drafts.write(target, Files::createFile, draft -> drafts.abandon()));
    assertThrows(
        InterruptedIOException.class, () -> drafts.write(target, Files::createFile, draft -> {}));

    assertEquals("old", Files.readString(target));
    assertEquals(List.of(target), entries());
  }

  private List<Path> entries() throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }
}
