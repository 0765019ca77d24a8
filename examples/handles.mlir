// One function reads two variables, so its argument may be a handle of either.
!var = tensor<!tf_type.resource<tensor<f32>>>

func.func private @read(%handle: !var) -> tensor<f32> {
  %value = "tf.ReadVariableOp"(%handle) : (!var) -> tensor<f32>
  return %value : tensor<f32>
}
func.func @main() -> (tensor<f32>, tensor<f32>) {
  %w = "tf.VarHandleOp"() {container = "", shared_name = "weights"} : () -> !var
  %b = "tf.VarHandleOp"() {container = "", shared_name = "bias"} : () -> !var
  %x = call @read(%w) : (!var) -> tensor<f32>
  %y = call @read(%b) : (!var) -> tensor<f32>
  return %x, %y : tensor<f32>, tensor<f32>
}
