// A loop calls a function, and one of its branches moves the value to another GPU.
func.func private @layer(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = "tf.Relu"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
func.func @main(%batch: tensor<8xf32> {tf.device = "/cpu:0"}, %n: index, %c: i1) -> tensor<8xf32> {
  %in0 = "tf.Identity"(%batch) {device = "/gpu:0"} : (tensor<8xf32>) -> tensor<8xf32>
  %r = scf.for %i = %n to %n step %n iter_args(%acc = %in0) -> (tensor<8xf32>) {
    %o = func.call @layer(%acc) : (tensor<8xf32>) -> tensor<8xf32>
    %p = scf.if %c -> (tensor<8xf32>) {
      %q = "tf.Neg"(%o) {device = "/gpu:1"} : (tensor<8xf32>) -> tensor<8xf32>
      scf.yield %q : tensor<8xf32>
    } else {
      scf.yield %o : tensor<8xf32>
    }
    scf.yield %p : tensor<8xf32>
  }
  %g = tf_executor.graph {
    %a, %ctl = tf_executor.island wraps "tf.Abs"(%r) {device = "/cpu:0"} : (tensor<8xf32>) -> tensor<8xf32>
    %b, %ctl2 = tf_executor.island(%ctl) wraps "tf.Abs"(%a) : (tensor<8xf32>) -> tensor<8xf32>
    tf_executor.fetch %b : tensor<8xf32>
  }
  return %g : tensor<8xf32>
}
