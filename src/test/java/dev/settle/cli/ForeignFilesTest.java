package dev.settle.cli;

import static dev.settle.cli.Run.settle;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.protobuf.TextFormat;
import dev.settle.tensorflow.Models;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.tensorflow.proto.GraphDef;

class ForeignFilesTest {
  private static final String ZIP = "PK\3\4" + "\0".repeat(5000);

  @TempDir Path folder;

  static List<Arguments> kinds() {
    return List.of(
        arguments("git lfs pull", "version https://git-lfs.github.com/spec/v1\noid sha256:aa\n"),
        arguments("HTML page", "\n\n<!DOCTYPE html>"),
        arguments("Keras archive", ZIP + "model.weights.h5PK\5\6"),
        arguments("PyTorch", ZIP + "archive/data.pkl"),
        arguments("zip archive", ZIP),
        arguments("gzip", "\37\213\10\0"),
        arguments("tar archive", "\0".repeat(257) + "ustar  \0"),
        arguments("HDF5", "\211HDF\r\n\32\n"),
        arguments("TensorFlow Lite", "\34\0\0\0TFL3"),
        arguments("ONNX", "\10\7\22\7pytorch"),
        arguments("ONNX", "\10\15:\337\2"),
        arguments("safetensors", "@\0\0\0\0\0\0\0{\"w\":"),
        arguments("MLIR bytecode", "ML\357R\15"),
        arguments("exported.mlir_module()", "ML\357R\15StableHLO_v1.15.0"),
        arguments("HLO text", "HloModule jit_f, entry_computation_layout={"),
        arguments("a jaxpr", "{ lambda ; a:f32[8]. let"),
        arguments("with print()", "'module @jit_f {\\n}\\n'"),
        arguments("Keras configuration", "{\"class_name\": \"Sequential\"}"),
        arguments("checkpoint", "\0".repeat(5000) + "W\373\200\213$uG\333"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("kinds")
  void everyCommandNamesTheKindByItsContent(String named, String content) throws IOException {
    Path file = Files.writeString(folder.resolve("file"), content, ISO_8859_1);

    assertRefused(named, settle("analyze", file));
    assertRefused(named, settle("opt", file));
    assertRefused(named, settle("check", file, "--devices", "cpu=1"));
    assertRefused(named, settle("plan", file, "--objective", "makespan"));
    assertRefused(named, settle("plan", file, "--objective", "makespan", "--devices", "cpu=1"));
    assertRefused(named, settle("sweep", file, "-o", folder.resolve("results")));
  }

  @Test
  void theKindComesBeforeTheLimitOnSize() throws IOException {
    Path file = Files.writeString(folder.resolve("large"), "GGUF\3\0\0\0");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(3L << 30);
    }

    assertRefused("GGUF", settle("analyze", file));
  }

  @ParameterizedTest
  @CsvSource({
    "1/saved_model.pb, '', give a model inside it",
    "ckpt.index, '', only a checkpoint",
    "ckpt.index, ckpt, prefix of a checkpoint",
    "ckpt.data-00000-of-00001, ckpt.data-00000-of-00001, weights of a checkpoint",
  })
  void pointsFromWhatLiesNearAModelToTheModel(String present, String given, String named)
      throws IOException {
    Files.createDirectories(folder.resolve(present).getParent());
    Files.write(folder.resolve(present), new byte[8]);

    assertRefused(named, settle("analyze", folder.resolve(given)));
  }

  @Test
  void aNodesNameIsNoMarkOfAnotherKind() throws IOException {
    byte[] graph = TextFormat.parse(Models.input("TFL3"), GraphDef.class).toByteArray();

    assertEquals(0, settle("analyze", Files.write(folder.resolve("graph.pb"), graph)).status());
  }

  private static void assertRefused(String named, Run run) {
    assertEquals(2, run.status());
    assertTrue(run.err().contains(named), run.err());
  }
}
