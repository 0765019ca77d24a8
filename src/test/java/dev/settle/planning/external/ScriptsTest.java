package dev.settle.planning.external;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          python3 -u a.py --log log 2>>log => a.py
          python3 'my dir/b c.py'          => my dir/b c.py
          python3 "my dir"/b\\ c.py|cat     => my dir/b c.py
          cd 'my dir' && python3 "b c.py"  => my dir/b c.py
          sh -c 'X=1 python3 a.py'         => a.py
          ./method log                     => method
          X=1 ./method log                 => method
          sh method log                    => method
          sh <method                       => method
          uv run --script=a.py > lib/c.py  => a.py
          python3 main.py                  => main.py,a.py,lib/b.py,lib/c.py
          bash lib/run.sh                  => lib/run.sh,lib/c.py
          python3 -m lib.b                 => lib/b.py,lib/c.py
          python3 -c 'import a; a.go()'    => a.py
          echo done >log; cat method       => method
          python3 'unclosed                => ``
          """)
  void aCommandNamesItsCodeButNotItsLogs(String command, String expected) throws IOException {
    Files.createDirectory(folder.resolve("my dir"));
    Files.createDirectory(folder.resolve("lib"));
    for (String name : List.of("a.py", "my dir/b c.py", "method", "log", "lib/c.py")) {
      Files.createFile(folder.resolve(name));
    }
    Files.writeString(folder.resolve("main.py"), "import json, a as x\nfrom lib import (\n  b,\n)");
    Files.writeString(folder.resolve("lib/run.sh"), "python3 \"$(dirname $0)/c.py\" # ./run.sh");
    Files.writeString(folder.resolve("lib/b.py"), "from .c import f");

    assertEquals(
        expected,
        Scripts.namedBy(command, folder).stream()
            .map(file -> folder.relativize(file).toString())
            .collect(Collectors.joining(",")));
  }
}
