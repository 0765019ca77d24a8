!var = tensor<!tf_type.resource<tensor<i32>>>
func.func @main(%v: !var, %x: tensor<i32>, %p: tensor<i1>) -> tensor<i32> {
  %out = tf_executor.graph {
    %stored = tf_executor.island wraps "tf.AssignVariableOp"(%v, %x) : (!var, tensor<i32>) -> () loc("store")
    %early, %c0 = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (!var) -> tensor<i32> loc("early")
    %late, %c1 = tf_executor.island(%stored) wraps "tf.ReadVariableOp"(%v) : (!var) -> tensor<i32> loc("late")
    %same, %c2 = tf_executor.island wraps "tf.Identity"(%late) : (tensor<i32>) -> tensor<i32> loc("same")
    %no, %yes, %c3 = tf_executor.Switch %same, %p : tensor<i32> loc("switch")
    %joined, %c4 = tf_executor.island wraps "tf.ConcatV2"(%early, %early, %yes) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<i32> loc("joined")
    %next, %token, %c5 = tf_executor.NextIteration.Source : tensor<i32> loc("next")
    %merged, %which, %c6 = tf_executor.Merge %x, %next : tensor<i32> loc("merge")
    %step, %c7 = tf_executor.island {
      %seen = "tf.ReadVariableOp"(%v) : (!var) -> tensor<i32> loc("before")
      "tf.AssignVariableOp"(%v, %merged) : (!var, tensor<i32>) -> () loc("inLoop")
      %again = "tf.ReadVariableOp"(%v) : (!var) -> tensor<i32> loc("after")
      %flat = "tf.Reshape"(%again, %merged) : (tensor<i32>, tensor<i32>) -> tensor<i32> loc("flat")
      tf_executor.yield %flat : tensor<i32>
    }
    tf_executor.NextIteration.Sink [%token] %step : tensor<i32> loc("sink")
    tf_executor.fetch %joined : tensor<i32>
  }
  return %out : tensor<i32>
}
