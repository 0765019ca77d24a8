// Ops that declare a full type get it as experimental_type, and a function value keeps what it binds.
func.func @main(%x: tensor<2xf32>, %n: tensor<i32>, %v: tensor<!tf_type.variant>) {
  tf_executor.graph {
    %s:2 = tf_executor.island wraps "tf.Shape"(%x) : (tensor<2xf32>) -> tensor<1xi32> loc("shape")
    %l:2 = tf_executor.island wraps "tf.TensorListReserve"(%s#0, %n) : (tensor<1xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<2xf32>>> loc("list")
    %d:2 = tf_executor.island wraps "tf.TensorSliceDataset"(%x, %s#0, %v) {output_shapes = [#tf_type.shape<>, #tf_type.shape<>, #tf_type.shape<>]} : (tensor<2xf32>, tensor<1xi32>, tensor<!tf_type.variant>) -> tensor<!tf_type.variant> loc("slices")
    %i:2 = tf_executor.island wraps "tf.AnonymousIteratorV3"() {output_shapes = [#tf_type.shape<>], output_types = [f32]} : () -> tensor<!tf_type.resource> loc("iterator")
    %g:2 = tf_executor.island wraps "tf.IteratorGetNext"(%i#0) : (tensor<!tf_type.resource>) -> tensor<f32> loc("next")
    %z = tf_executor.island wraps "tf.NoOp"() {_f = #tf_type.func<@f, {T = f32}>, _g = @f, _g.T = i32} : () -> () loc("bound")
    tf_executor.fetch
  }
  func.return
}
