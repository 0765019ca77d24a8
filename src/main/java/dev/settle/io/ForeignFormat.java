package dev.settle.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.settle.graph.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * A kind of file that people have in place of a model, and that no command reads.
 *
 * <p>Each pattern matches the start of a sample: the file's first bytes and then its last, one
 * character for each. The first kind that matches wins. None matches a file that Settle reads.
 */
enum ForeignFormat {
  GIT_LFS(
      "version https://(git-lfs|hawser)\\.github\\.com/spec/",
      "a Git LFS pointer, not the file itself; fetch that with 'git lfs pull'"),
  GIT_ANNEX(
      "/annex/objects/",
      "a git-annex pointer, not the file itself; fetch that with 'git annex get'"),
  HTML(
      "\\s*+<(?i:!doctype html|html)",
      "an HTML page; if it is a download, fetch the raw file and not the page that shows it"),
  UTF_16(
      "\\xff\\xfe[\\t-~]\\x00|\\xfe\\xff\\x00[\\t-~]",
      "not UTF-8 text, but UTF-16 or UTF-32; save it as UTF-8"),
  KERAS(
      "PK\\x03\\x04.*(model\\.weights\\.(h5|npz)|\"keras_version\")",
      "a Keras archive (.keras), which holds no TensorFlow graph; " + Advice.EXPORT_KERAS),
  PYTORCH(
      "PK\\x03\\x04.*(data\\.pkl|archive_format|serialized_exported_program)"
          + "|\\x80.\\x8a\\x0al\\xfc\\x9cF",
      "a PyTorch model or checkpoint; convert the model to MLIR text, as with torch-mlir, or to a"
          + " SavedModel"),
  NUMPY(
      "\\x93NUMPY|PK\\x03\\x04.*\\.npyPK\\x05\\x06",
      "a NumPy file, which holds only arrays; " + Advice.EXPORT_MODEL),
  ZIP("PK(\\x03\\x04|\\x05\\x06)", "a zip archive; unpack it first, as with 'unzip'"),
  GZIP(
      "\\x1f\\x8b",
      "compressed with gzip; unpack it first, with 'gunzip', or 'tar -xf' for a .tar.gz"),
  BZIP2("BZh[1-9]1AY&SY", "compressed with bzip2; unpack it first, with 'bunzip2'"),
  XZ("\\xfd7zXZ\\x00", "compressed with xz; unpack it first, with 'unxz'"),
  ZSTANDARD("\\x28\\xb5\\x2f\\xfd", "compressed with Zstandard; unpack it first, with 'unzstd'"),
  SEVEN_ZIP("7z\\xbc\\xaf", "a 7-Zip archive; unpack it first, with '7z x'"),
  TAR(".{257}ustar(\\x0000|  \\x00)", "a tar archive; unpack it first, with 'tar -xf'"),
  HDF5(
      "\\x89HDF\\r\\n",
      "an HDF5 file (.h5) as Keras saves it, which holds no TensorFlow graph; "
          + Advice.EXPORT_KERAS),
  KERAS_JSON(
      "\\s*+\\{\\s*+\"(module\":\\s*\"keras|class_name\":\\s*\"(Sequential|Functional|Model)\")",
      "a Keras configuration in JSON, which holds no TensorFlow graph; " + Advice.EXPORT_KERAS),
  TENSORFLOW_JS(
      "\\s*+\\{.*\"(modelTopology|weightsManifest)\"\\s*:",
      "a TensorFlow.js model; give the SavedModel that it was converted from"),
  TENSORFLOW_LITE(
      "..\\x00\\x00TFL3",
      "a TensorFlow Lite model (.tflite); give the SavedModel that it was converted from"),
  /** Field 1 is the IR version, from 3 on, where a SavedModel has 1. */
  ONNX(
      "\\x08[\\x03-\\x1f](\\x12\\x00|\\x12[\\x01-\\x7f][ -~]|[\\x1a\\x22\\x28\\x32\\x3a\\x42])",
      "an ONNX model; give the SavedModel that it was converted from, or make one, as with"
          + " onnx2tf"),
  SAFETENSORS(
      ".{4}\\x00{4}\\{\\s*\"",
      "a safetensors file, which holds only weights; " + Advice.EXPORT_MODEL),
  GGUF("GGUF.\\x00", "a GGUF file, which holds only weights; " + Advice.EXPORT_MODEL),
  PICKLE("\\x80(\\x02|\\x03|[\\x04\\x05]\\x95)", "a Python pickle; " + Advice.EXPORT_MODEL),
  STABLEHLO_ARTIFACT(
      "ML\\xefR.StableHLO_v",
      "MLIR bytecode in StableHLO's portable form; save the text of exported.mlir_module(), or convert it with 'stablehlo-translate --deserialize'"),
  MLIR_BYTECODE(
      "ML\\xefR",
      "MLIR bytecode; convert it to text, as with 'mlir-opt --mlir-print-op-generic'. From JAX, "
          + Advice.LOWER_JAX),
  HLO(
      "(\\xef\\xbb\\xbf)?\\s*+HloModule ",
      "XLA's HLO text, not StableHLO; " + Advice.LOWER_JAX + ", with no compile() and no dialect"),
  JAXPR(
      "(\\xef\\xbb\\xbf)?\\s*+(let \\w+ = )?\\{ lambda ",
      "a jaxpr, not StableHLO; " + Advice.LOWER_JAX),
  PYTHON_STRING(
      "['\"](module @|#loc\\d* = ).*\\\\n",
      "MLIR text in a Python string, with its quotes and escapes; write the string with print()"),
  EVENTS(".{12}\\x09.{8}\\x1a.brain\\.Event", "a TensorBoard event file; " + Advice.EXPORT_MODEL),
  CHECKPOINT_LIST(
      "model_checkpoint_path:", "the list of a folder's checkpoints; " + Advice.FIND_GRAPH),
  CHECKPOINT(
      ".*\\x57\\xfb\\x80\\x8b\\x24\\x75\\x47\\xdb\\z",
      "part of a TensorFlow checkpoint, which holds only weights; " + Advice.FIND_GRAPH);

  /** How many bytes of each end are sampled. */
  private static final int END = 1024;

  private final Pattern start;
  private final String description;

  ForeignFormat(String start, String description) {
    this.start = Pattern.compile(start, Pattern.DOTALL);
    this.description = description;
  }

  /** Refuses a regular file of any of these kinds, whatever its size. */
  static void refuse(Path file) throws IOException {
    try (SeekableByteChannel channel = Files.newByteChannel(file)) {
      InputStream in = Channels.newInputStream(channel);
      String head = new String(in.readNBytes(END), ISO_8859_1);
      channel.position(Math.max(head.length(), channel.size() - END));
      refuse(file.toString(), head + new String(in.readNBytes(END), ISO_8859_1));
    }
  }

  /** Refuses what came from a stream, which messages call {@code name}. */
  static void refuse(String name, byte[] bytes) {
    int head = Math.min(END, bytes.length);
    int tail = Math.min(END, bytes.length - head);
    refuse(
        name,
        new String(bytes, 0, head, ISO_8859_1)
            + new String(bytes, bytes.length - tail, tail, ISO_8859_1));
  }

  private static void refuse(String name, String sample) {
    for (ForeignFormat format : values()) {
      if (format.start.matcher(sample).lookingAt()) {
        throw new InputException(name, "is " + format.description);
      }
    }
  }
}
