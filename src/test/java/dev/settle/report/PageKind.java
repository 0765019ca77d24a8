package dev.settle.report;

import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The three kinds of page, each for a chain of ops that is far longer than a window. The first op
 * gives all the others their device or sharding, and the last has traffic.
 */
enum PageKind {
  PROGRAM("%v", "demand") {
    @Override
    String text() {
      String sink = "%end = \"tf.Abs\"(%v79) {device = \"/gpu:0\"} : (!t) -> !t";
      return chain("", "{tf.device = \"/cpu:0\"}", "\"tf.Neg\"(%s) : (!t) -> !t", sink);
    }
  },
  PLACED("v", "cluster") {
    @Override
    String text() {
      List<String> nodes = new ArrayList<>(List.of(input("v0", "/cpu:0")));
      for (int i = 1; i < LENGTH; i++) {
        nodes.add(floats("v" + i, "Neg", "v" + (i - 1), "@v" + (i - 1), Samples.SHAPE));
      }
      nodes.add(floats("end", "Abs", "v79", "/gpu:0"));
      return String.join("\n", nodes);
    }
  },
  SHARDED("%v", "axes") {
    @Override
    String text() {
      return chain(
          "sdy.mesh @mesh = <[\"data\"=4]>",
          "{sdy.sharding = #sdy.sharding<@mesh, [{\"data\"}, {}]>}",
          "stablehlo.negate %s : !t",
          "%end = stablehlo.custom_call @kernel(%v79) : (!t) -> !t");
    }
  };

  static final int LENGTH = 80;

  /** The tab that the page does not start on. */
  final String secondTab;

  private final String prefix;

  PageKind(String prefix, String secondTab) {
    this.prefix = prefix;
    this.secondTab = secondTab;
  }

  abstract String text();

  /** Returns the name of an op of the chain, counted from 0. */
  String op(int position) {
    return prefix + position;
  }

  Path open(Browser browser, Path folder) throws IOException {
    Path input = folder.resolve(this == PLACED ? "chain.pbtxt" : "chain.mlir");
    String[] options = this == PLACED ? new String[] {"--devices", "cpu=1,gpu=1"} : new String[0];
    return browser.report(folder, Files.writeString(input, text()), options);
  }

  private static String chain(String mesh, String attributes, String link, String sink) {
    List<String> lines = new ArrayList<>(List.of("!t = tensor<4096x4096xf32>", mesh));
    lines.add("func.func @main(%v0: !t " + attributes + ") -> !t {");
    for (int i = 1; i < LENGTH; i++) {
      lines.add("%v" + i + " = " + link.formatted("%v" + (i - 1)));
    }
    lines.addAll(List.of(sink, "return %end : !t", "}"));
    return String.join("\n", lines);
  }
}
