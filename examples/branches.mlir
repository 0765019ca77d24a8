// y = -x if p, and otherwise x. Then z = y * y if q.
func.func @main(%x: tensor<f32>, %p: tensor<i1>, %q: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %else, %then, %c0 = tf_executor.Switch %x, %p : tensor<f32>
    %neg, %c1 = tf_executor.island wraps "tf.Neg"(%then) : (tensor<f32>) -> tensor<f32>
    %y, %index, %c2 = tf_executor.Merge %else, %neg : tensor<f32>
    %unused, %kept, %c3 = tf_executor.Switch %y, %q : tensor<f32>
    %z, %c4 = tf_executor.island wraps "tf.Mul"(%kept, %kept) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %both, %c5 = tf_executor.island wraps "tf.AddV2"(%neg, %z) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %result : tensor<f32>
}
