package dev.settle.graph.dialect.tflite;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names of the {@code tfl} ops in TensorFlow 2.19.1, by kind. */
final class TflOps {
  static final Set<String> CONSTANTS =
      named(
          """
          external_const no_value pseudo_const pseudo_qconst pseudo_sparse_const
          pseudo_sparse_qconst
          """);

  /** The ops that have the custom form {@code tfl.add %a, %b : T}. */
  static final Set<String> BINARY =
      named(
          """
          add div floor_div floor_mod greater greater_equal less less_equal logical_and logical_or
          mul not_equal pow squared_difference sub
          """);

  /** The recurrent ops are here since they overwrite the operands that hold their state. */
  static final Set<String> STATEFUL =
      named(
          """
          NumericVerify bidirectional_sequence_lstm call_once custom custom_tf hashtable
          hashtable_find hashtable_import hashtable_size lstm multinomial poly_call
          random_standard_normal random_uniform svdf unidirectional_sequence_lstm
          unidirectional_sequence_rnn
          """);

  private static final Set<String> OTHERS =
      named(
          """
          abs add_n arg_max arg_min assign_variable atan2 average_pool_2d basic_lstm batch_matmul
          batch_to_space_nd bitcast bitwise_xor broadcast_args broadcast_to bucketize cast ceil
          complex_abs concatenation control_node conv_2d conv_3d conv_3d_transpose cos cumsum
          densify depth_to_space depthwise_conv_2d dequantize dilate dynamic_update_slice elu
          embedding_lookup equal exp expand_dims fake_quant fill floor fully_connected gather
          gather_nd gelu hard_swish if imag l2_normalization leaky_relu
          local_response_normalization log log_softmax logical_not logistic matrix_diag
          matrix_set_diag max_pool_2d maximum mean minimum mirror_pad neg non_max_suppression_v4
          non_max_suppression_v5 one_hot pack pad padv2 prelu quantize range rank read_variable
          real reduce_all reduce_any reduce_max reduce_min reduce_prod relu relu6 relu_0_to_1
          relu_n1_to_1 reshape resize_bilinear resize_nearest_neighbor reverse_sequence reverse_v2
          rfft2d right_shift round rsqrt scatter_nd segment_sum select select_v2 shape sign sin
          slice softmax space_to_batch_nd space_to_depth sparse_to_dense split split_v sqrt square
          squeeze strided_slice sum tanh tile topk_v2 transpose transpose_conv unique unpack
          unsorted_segment_max unsorted_segment_min unsorted_segment_prod unsorted_segment_sum
          var_handle where while yield zeros_like
          """);

  static final Set<String> ALL =
      Stream.of(CONSTANTS, BINARY, STATEFUL, OTHERS)
          .flatMap(Set::stream)
          .collect(Collectors.toUnmodifiableSet());

  private TflOps() {}

  private static Set<String> named(String words) {
    return Pattern.compile("\\s+")
        .splitAsStream(words)
        .map(word -> "tfl." + word)
        .collect(Collectors.toUnmodifiableSet());
  }
}
