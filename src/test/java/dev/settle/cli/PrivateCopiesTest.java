package dev.settle.cli;

import static dev.settle.cli.Run.settle;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class PrivateCopiesTest {
  private static final String PRIVATE_FOLDER = "rwx------";
  private static final String PRIVATE_FILE = "rw-------";

  @TempDir Path folder;
  private Path model;
  private Path file;
  private Path copy;

  @BeforeEach
  void save() throws IOException {
    model = folder.resolve("model");
    Files.writeString(Files.createDirectories(model.resolve("variables")).resolve("data"), "1");
    file = model.resolve("saved_model.pbtxt");
    Files.writeString(file, "meta_graphs { graph_def { " + input("x", "/gpu:0") + " } }");
    copy = folder.resolve("copy");
  }

  @Test
  void eachPartOfAFolderStaysPrivate() throws IOException {
    setMode(model, PRIVATE_FOLDER);
    setMode(model.resolve("variables"), PRIVATE_FOLDER);
    setMode(model.resolve("variables/data"), PRIVATE_FILE);
    setMode(file, PRIVATE_FILE);

    fix(model, copy);

    assertEquals(PRIVATE_FOLDER, mode(copy));
    assertEquals(PRIVATE_FOLDER, mode(copy.resolve("variables")));
    assertEquals(PRIVATE_FILE, mode(copy.resolve("variables/data")));
    assertEquals(PRIVATE_FILE, mode(copy.resolve("saved_model.pbtxt")));
  }

  @Test
  void aFileMadeFromAPrivateFolderIsPrivateEvenIfItReplacesAPublicOne() throws IOException {
    setMode(model, PRIVATE_FOLDER);
    setMode(Files.createFile(folder.resolve("old.pbtxt")), "rw-r--r--");

    fix(file, folder.resolve("old.pbtxt"));
    settle("opt", model, "-o", folder.resolve("model.mlir"));
    settle("report", model, "-o", folder.resolve("model.html"));

    assertEquals(PRIVATE_FILE, mode(folder.resolve("old.pbtxt")));
    assertEquals(PRIVATE_FILE, mode(folder.resolve("model.mlir")));
    assertEquals(PRIVATE_FILE, mode(folder.resolve("model.html")));
  }

  @Test
  void aCopyOfAPublicReadOnlyModelHasTheUsualModes() throws IOException {
    setMode(file, "r--r--r--");

    fix(model, copy);

    assertEquals(mode(model), mode(copy));
    assertEquals(mode(model.resolve("variables/data")), mode(copy.resolve("saved_model.pbtxt")));
  }

  @Test
  void whatOneGroupMayReadPassesToNoOther() throws IOException {
    setMode(model, "rwxr-x---");
    try {
      Files.setAttribute(model, "unix:gid", 4242);
    } catch (FileSystemException denied) {
      abort("only root can give a folder to any group");
    }

    fix(model, copy);

    assertEquals(4242, Files.getAttribute(copy, "unix:gid"));
  }

  private static void fix(Path from, Path to) {
    assertEquals(0, settle("fix", from, "--devices", "cpu=1", "-o", to).status());
  }

  private static void setMode(Path path, String mode) throws IOException {
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
