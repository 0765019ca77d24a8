package dev.settle.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.cli.Run;
import dev.settle.report.sharding.NameScopes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can be said of a sharded program's page without a browser. */
class ShardingReportTest {
  @TempDir Path folder;

  /** Returns a program in which an axis passes through every op, one after another. */
  private static String chain(int length, String type) {
    StringBuilder text = new StringBuilder("sdy.mesh @m = <[\"x\"=2]>\n");
    text.append("func.func @main(%v0: T {sdy.sharding = #sdy.sharding<@m, [{\"x\"}]>}) -> T {\n");
    for (int i = 0; i < length; i++) {
      text.append("%v" + (i + 1) + " = stablehlo.abs %v" + i + " : T\n");
    }
    return (text + "return %v" + length + " : T\n}\n").replace("T", type);
  }

  private long pageSize(int length) throws IOException {
    Path input = Files.writeString(folder.resolve("chain.mlir"), chain(length, "tensor<8xf32>"));
    Path page = folder.resolve(length + ".html");
    assertEquals(0, Run.settle("report", input, "-o", page).status());
    return Files.size(page);
  }

  @Test
  void aPageGrowsWithTheProgramAndNotWithItsChains() throws IOException {
    long bytesForEachOp = (pageSize(2001) - pageSize(1)) / 2000;
    assertTrue(bytesForEachOp < 150, bytesForEachOp + " bytes");
  }

  @Test
  void aProgramThatShardRefusesIsDrawnPlainUnlessShardingsAreAskedFor() throws IOException {
    Path input = Files.writeString(folder.resolve("dynamic.mlir"), chain(1, "tensor<?xf32>"));
    Path page = folder.resolve("page.html");
    Run refused = Run.settle("report", input, "-o", page, "--mesh", "x=4");
    assertEquals(2, refused.status());
    assertFalse(Files.exists(page));

    Run plain = Run.settle("report", input, "-o", page);
    assertEquals(0, plain.status());
    assertTrue(plain.err().contains("the page has no shardings"), plain.err());
    assertTrue(plain.err().contains("dynamic shape"), plain.err());
  }

  @Test
  void theOptionsOfShardDoNotGoWithDevices() {
    Path page = folder.resolve("page.html");
    Path model = Corpus.example("towers.pb");
    Run run = Run.settle("report", model, "--devices", "cpu=1", "--mesh", "x=2", "-o", page);
    assertEquals(2, run.status());
    assertTrue(run.err().contains("are for a JAX program"), run.err());
  }

  @Test
  void scopesFollowJaxNames() {
    assertEquals(
        List.of("jit(f)", "transpose(jvp(a/b))"),
        NameScopes.ofOp("jit(f)/transpose(jvp(a/b))/mul"));
    assertEquals(List.of(), NameScopes.ofOp("jit(f)"));
    assertEquals(
        List.of("state", "params", "0", "w"), NameScopes.ofArgument("state.params[0]['w']"));
  }
}
