package dev.settle.tensorflow.wire;

/** The field numbers of TensorFlow's messages, for the parts that are walked as {@link Wire}. */
public final class Fields {
  public static final int SAVED_MODEL_META_GRAPHS = 2;

  public static final int META_INFO = 1;
  public static final int META_INFO_TAGS = 4;
  public static final int META_GRAPH = 2;
  public static final int META_SAVER = 3;
  public static final int META_COLLECTIONS = 4;
  public static final int META_SIGNATURES = 5;
  public static final int META_OBJECT_GRAPH = 7;

  public static final int SAVER_FILENAME = 1;
  public static final int SAVER_SAVE = 2;
  public static final int SAVER_RESTORE = 3;
  public static final int COLLECTION_NODES = 1;
  public static final int LIST_VALUES = 1;

  public static final int SIGNATURE_INPUTS = 1;
  public static final int SIGNATURE_OUTPUTS = 2;
  public static final int TENSOR_INFO_NAME = 1;
  public static final int TENSOR_INFO_TYPE = 2;
  public static final int TENSOR_INFO_SHAPE = 3;
  public static final int TENSOR_INFO_SPARSE = 4;
  public static final int TENSOR_INFO_COMPOSITE = 5;
  public static final int SPARSE_VALUES = 1;
  public static final int SPARSE_INDICES = 2;
  public static final int SPARSE_SHAPE = 3;
  public static final int COMPOSITE_COMPONENTS = 2;

  public static final int GRAPH_NODES = 1;
  public static final int GRAPH_LIBRARY = 2;
  public static final int GRAPH_VERSIONS = 4;
  public static final int VERSION_PRODUCER = 1;
  public static final int LIBRARY_FUNCTIONS = 1;

  public static final int FUNCTION_SIGNATURE = 1;
  public static final int FUNCTION_NODES = 3;
  public static final int FUNCTION_RETURNS = 4;
  public static final int FUNCTION_ATTRIBUTES = 5;
  public static final int FUNCTION_CONTROL_RETURNS = 6;
  public static final int FUNCTION_ARGUMENT_ATTRIBUTES = 7;
  public static final int ARGUMENT_ATTRIBUTES = 1;

  public static final int OP_LIST_OPS = 1;
  public static final int OP_NAME = 1;
  public static final int OP_INPUTS = 2;
  public static final int ARGUMENT_NAME = 1;

  public static final int NODE_NAME = 1;
  public static final int NODE_OP = 2;
  public static final int NODE_INPUTS = 3;
  public static final int NODE_DEVICE = 4;
  public static final int NODE_ATTRIBUTES = 5;
  public static final int NODE_FULL_TYPE = 7;

  /** The key of the colocation attribute among {@link #NODE_ATTRIBUTES}. */
  public static final String COLOCATION = "_class";

  private Fields() {}
}
