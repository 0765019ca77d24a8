package dev.settle.tensorflow;

/** The field numbers of TensorFlow's messages, for the parts that are walked as {@link Wire}. */
final class Fields {
  static final int SAVED_MODEL_META_GRAPHS = 2;

  static final int META_INFO = 1;
  static final int META_GRAPH = 2;
  static final int META_SIGNATURES = 5;
  static final int META_OBJECT_GRAPH = 7;

  static final int SIGNATURE_OUTPUTS = 2;
  static final int TENSOR_INFO_NAME = 1;

  static final int GRAPH_NODES = 1;
  static final int GRAPH_LIBRARY = 2;
  static final int GRAPH_VERSIONS = 4;
  static final int VERSION_PRODUCER = 1;
  static final int LIBRARY_FUNCTIONS = 1;

  static final int FUNCTION_SIGNATURE = 1;
  static final int FUNCTION_NODES = 3;
  static final int FUNCTION_RETURNS = 4;
  static final int FUNCTION_ATTRIBUTES = 5;
  static final int FUNCTION_CONTROL_RETURNS = 6;
  static final int FUNCTION_ARGUMENT_ATTRIBUTES = 7;
  static final int ARGUMENT_ATTRIBUTES = 1;

  static final int OP_LIST_OPS = 1;
  static final int OP_NAME = 1;
  static final int OP_INPUTS = 2;
  static final int ARGUMENT_NAME = 1;

  static final int NODE_NAME = 1;
  static final int NODE_OP = 2;
  static final int NODE_INPUTS = 3;
  static final int NODE_DEVICE = 4;
  static final int NODE_ATTRIBUTES = 5;
  static final int NODE_FULL_TYPE = 7;

  private Fields() {}
}
