// Two towers share one layer, each on its own GPU, and their losses are summed on the CPU.
func.func private @layer(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = "tf.Relu"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}

func.func @main(%batch: tensor<8xf32> {tf.device = "/cpu:0"}) -> tensor<8xf32> {
  %in0 = "tf.Identity"(%batch) {device = "/gpu:0"} : (tensor<8xf32>) -> tensor<8xf32>
  %in1 = "tf.Identity"(%batch) {device = "/gpu:1"} : (tensor<8xf32>) -> tensor<8xf32>
  %out0 = call @layer(%in0) : (tensor<8xf32>) -> tensor<8xf32>
  %out1 = call @layer(%in1) : (tensor<8xf32>) -> tensor<8xf32>
  %loss = "tf.AddV2"(%out0, %out1) {device = "/cpu:0"} : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %loss : tensor<8xf32>
}
