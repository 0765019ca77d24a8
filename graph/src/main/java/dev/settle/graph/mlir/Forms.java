package dev.settle.graph.mlir;

/** The dialects whose custom forms are read and printed. */
enum Forms {
  BUILTIN("builtin."),
  FUNC("func."),
  ARITH("arith."),
  CF("cf."),
  SCF("scf."),
  TF_EXECUTOR("tf_executor."),
  TF_DEVICE("tf_device."),
  OTHER("");

  private static final Forms[] ALL = values();

  private final String prefix;

  Forms(String prefix) {
    this.prefix = prefix;
  }

  static Forms of(String opName) {
    int i = 0;
    while (!opName.startsWith(ALL[i].prefix)) {
      i++;
    }
    return ALL[i];
  }
}
