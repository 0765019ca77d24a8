// Two copies to a TPU. The first is executed on TPU 0, by way of a call. The second is executed
// on both TPUs, so no one device is right for it.
!data = tensor<8xf32>
!size = tensor<i32>
!key = tensor<3x!tf_type.string>

func.func @main(%x: !data, %y: !data, %n: !size, %key: !key) -> (!data, !data, !data) {
  %first = "tf.TPUCopyWithDynamicShape"(%x, %n) {operandSegmentSizes = array<i32: 1, 1>} : (!data, !size) -> !data
  %second = "tf.TPUCopyWithDynamicShape"(%y, %n) {operandSegmentSizes = array<i32: 1, 1>} : (!data, !size) -> !data
  %scaled = "tf.Mul"(%second, %y) : (!data, !data) -> !data
  %a = func.call @step(%first, %key) : (!data, !key) -> !data
  %b = "tf.TPUExecute"(%second, %key) {device = "/device:TPU:0"} : (!data, !key) -> !data
  %c = "tf.TPUExecute"(%scaled, %key) {device = "/device:TPU:1"} : (!data, !key) -> !data
  return %a, %b, %c : !data, !data, !data
}

func.func private @step(%input: !data, %key: !key) -> !data {
  %out = "tf.TPUExecute"(%input, %key) {device = "/device:TPU:0"} : (!data, !key) -> !data
  return %out : !data
}
