package dev.settle.planning.external;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A script that runs this very Settle, however it was started, for a method to call. */
final class Launcher {
  private Launcher() {}

  static Path write(Path file) throws IOException {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of("-XX:-UsePerfData", "-Xlog:disable", "-XX:+DisplayVMOutputToStderr"));
    // The archive of classes halves the time to start.
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("-XX:SharedArchiveFile="))
        .forEach(words::add);
    String command = words.stream().map(Launcher::quoted).collect(Collectors.joining(" "));
    // A stream of scores is several times faster if its garbage stays in the processor's cache.
    String script =
        """
        #!/bin/sh
        case " $* " in *' --stream '*) young=-XX:MaxNewSize=8m ;; *) young= ;; esac
        exec %s $young -cp %s dev.settle.cli.Main "$@"
        """;
    Files.writeString(file, script.formatted(command, quoted(absoluteClassPath())));
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private static String absoluteClassPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> new File(entry).getAbsolutePath())
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}
