// One step on two TPU replicas, which share a packed variable.
!var = tensor<!tf_type.resource<tensor<4xf32>>>
!vec = tensor<4xf32>
!key = tensor<3x!tf_type.string>
#tpu0 = "/job:worker/replica:0/task:0/device:TPU:0"
#tpu1 = "/job:worker/replica:0/task:0/device:TPU:1"

func.func @main(%packed: !var, %program: !key) {
  // tf-readonly-references-to-resources makes this a resource variable.
  %old = "tf.VariableV2"() {container = "", shared_name = "", _class = ["loc:@bias"],
      shape = #tf_type.shape<4>} : () -> tensor<4x!tf_type.f32ref>
  %bias = "tf.Identity"(%old) : (tensor<4x!tf_type.f32ref>) -> !vec

  tf_device.replicate(%packed as %weights: !var)
      {devices = {TPU_REPLICATED_CORE_0 = [#tpu0, #tpu1]}, n = 2 : i32} {
    // tf-tpu-colocate-composite-resource-ops moves the read and the write to each replica's core.
    %value = "tf.ReadVariableOp"(%weights) : (!var) -> !vec
    %updated = "tf_device.launch"() ({
      %out = "tf.TPUExecute"(%value, %bias, %program) : (!vec, !vec, !key) -> !vec
      tf_device.return %out : !vec
    }) {device = "TPU_REPLICATED_CORE_0"} : () -> !vec
    "tf.AssignVariableOp"(%weights, %updated) : (!var, !vec) -> ()
    tf_device.return
  }
  return
}
