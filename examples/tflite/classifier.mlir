// A quantised convolution, then a float head. The weights are placeholders.
!image = tensor<1x32x32x3x!quant.uniform<i8:f32, 0.004:-128>>
!filter = tensor<8x5x5x3x!quant.uniform<i8<-127:127>:f32, 0.01>>
!bias = tensor<8x!quant.uniform<i32:f32, 4.0e-05>>
!maps = tensor<1x32x32x8x!quant.uniform<i8:f32, 0.05:-128>>
!features = tensor<1x8x!quant.uniform<i8:f32, 0.05:-128>>

func.func @main(%image: !image) -> tensor<1xi32> {
  %filter = "tfl.pseudo_qconst"() {qtype = !filter, value = dense<1> : tensor<8x5x5x3xi8>} : () -> !filter
  %bias = "tfl.pseudo_qconst"() {qtype = !bias, value = dense<0> : tensor<8xi32>} : () -> !bias
  %maps = "tfl.conv_2d"(%image, %filter, %bias) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "RELU", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32} : (!image, !filter, !bias) -> !maps
  %axes = "tfl.pseudo_const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %pooled = "tfl.mean"(%maps, %axes) {keep_dims = false} : (!maps, tensor<2xi32>) -> !features
  %features = "tfl.dequantize"(%pooled) : (!features) -> tensor<1x8xf32>
  %weights = "tfl.pseudo_const"() {value = dense<0.5> : tensor<10x8xf32>} : () -> tensor<10x8xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %logits = "tfl.fully_connected"(%features, %weights, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x8xf32>, tensor<10x8xf32>, none) -> tensor<1x10xf32>
  %scores = tfl.add %logits, %logits {fused_activation_function = "NONE"} : tensor<1x10xf32>
  %axis = "tfl.pseudo_const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %label = "tfl.arg_max"(%scores, %axis) : (tensor<1x10xf32>, tensor<i32>) -> tensor<1xi32>
  return %label : tensor<1xi32>
}
