package dev.settle.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
  @TempDir Path folder;

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aClosedPipeKeepsTheStatusOfFindings() throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();

    try (OutputStream closed = Channels.newOutputStream(pipe.sink())) {
      assertEquals(new Run(1, "", ""), checkInto(closed));
    }
  }

  @Test
  void aFullDiskIsAFailure() throws IOException {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("disk full");
          }
        };

    assertEquals(
        new Run(2, "", "settle: cannot write to standard output: disk full\n"), checkInto(full));
  }

  @Test
  void textInAnotherEncodingIsRefusedAsSuch() throws IOException {
    Path cluster = Files.writeString(folder.resolve("cluster.txt"), "/device:CPU:0", UTF_16);

    Run run = Run.settle("check", model(), "--devices", cluster);

    assertEquals(2, run.status());
    assertTrue(run.err().contains("cluster.txt: is not UTF-8 text"), run.err());
  }

  @Test
  void whatIsNoFileNameIsBadUsage() throws IOException {
    assertTrue(Run.settle("analyze", "").err().contains("the file's name is empty"));
    assertTrue(Run.settle("analyze", "\0").err().contains("is no file name"));
    assertFalse(Run.settle("check", model(), "--devices", "\0").err().contains("internal error"));
  }

  @Test
  void mlirIsNotMistakenForMalformedJson() {
    assertTrue(
        Run.settle("plan", "a.mlir", "--objective", "latency")
            .err()
            .contains("a program needs a cluster"));
  }

  @Test
  void helpTakesACommand() {
    assertEquals(Run.settle("plan", "--help"), Run.settle("help", "plan"));
  }

  private Run checkInto(OutputStream out) throws IOException {
    StringWriter err = new StringWriter();
    PrintWriter results = Main.writer(new StandardOutput(out));
    Console console =
        new Console(InputStream.nullInputStream(), results, new PrintWriter(err), false, false);
    int status = Main.run(console, "check", model().toString(), "--devices", "cpu=1");
    return new Run(status, "", err.toString());
  }

  private Path model() throws IOException {
    return Files.writeString(
        folder.resolve("model.pbtxt"), "node { name: 'a' op: 'NoOp' device: '/gpu:0' }");
  }
}
