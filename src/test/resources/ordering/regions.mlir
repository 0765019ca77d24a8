!var = tensor<!tf_type.resource<tensor<i32>>>
func.func @main(%v: !var, %x: tensor<i32>, %p: tensor<i1>) -> tensor<i32> {
  %kept = "tf.Neg"(%x) : (tensor<i32>) -> tensor<i32> loc("kept")
  %changed = "tf.Neg"(%x) : (tensor<i32>) -> tensor<i32> loc("changed")
  %loop:2 = "tf.WhileRegion"(%kept, %changed) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %filled = "tf.Fill"(%a, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32> loc("filled")
    %flat = "tf.Reshape"(%filled, %b) : (tensor<i32>, tensor<i32>) -> tensor<i32> loc("flat")
    "tf.Yield"(%a, %flat) : (tensor<i32>, tensor<i32>) -> ()
  }) {is_stateless = true} : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>) loc("loop")
  %chosen = "tf.IfRegion"(%p) ({
    "tf.AssignVariableOp"(%v, %x) : (!var, tensor<i32>) -> () loc("store")
    "tf.Yield"(%x) : (tensor<i32>) -> ()
  }, {
    %other = "tf.ReadVariableOp"(%v) : (!var) -> tensor<i32> loc("otherArm")
    "tf.Yield"(%other) : (tensor<i32>) -> ()
  }) {is_stateless = false} : (tensor<i1>) -> tensor<i32> loc("choice")
  %last = "tf.ReadVariableOp"(%v) : (!var) -> tensor<i32> loc("last")
  %out = "tf.Reshape"(%last, %chosen) : (tensor<i32>, tensor<i32>) -> tensor<i32> loc("out")
  return %out : tensor<i32>
}
