// Two loops on a TPU, as TensorFlow holds them just before it writes a GraphDef.
!var = tensor<!tf_type.resource<tensor<4xf32>>>
!vec = tensor<4xf32>
#tpu0 = "/job:worker/replica:0/task:0/device:TPU:0"

// tf-tpu-device-propagation carries the device of %x around this loop.
func.func @roots(%x: !vec {tf.device = #tpu0}, %go: tensor<i1>) -> !vec {
  %result = tf_executor.graph {
    %back, %token, %c0 = tf_executor.NextIteration.Source : !vec
    %in, %c1 = tf_executor.Enter %x frame "loop" : !vec
    %merged, %index, %c2 = tf_executor.Merge %in, %back : !vec
    %cond, %c3 = tf_executor.LoopCond %go : tensor<i1>
    %done, %more, %c4 = tf_executor.Switch %merged, %cond : !vec
    %next, %c5 = tf_executor.island wraps "tf.Sqrt"(%more) {device = #tpu0} : (!vec) -> !vec
    tf_executor.NextIteration.Sink [%token] %next : !vec
    %out, %c6 = tf_executor.Exit %done : !vec
    tf_executor.fetch %out : !vec
  }
  return %result : !vec
}

// tf-executor-convert-control-to-data-outputs lets the iterations of this one overlap.
func.func @train(%weights: !var {tf.device = #tpu0}) {
  tf_executor.graph {
    %last, %done = tf_executor.island wraps "tf.While"(%weights)
        {body = @step, cond = @more, is_stateless = false} : (!var) -> !var
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}

func.func private @step(%weights: !var) -> !var {
  %result = tf_executor.graph {
    %old, %read = tf_executor.island wraps "tf.ReadVariableOp"(%weights) : (!var) -> !vec
    %new, %c0 = tf_executor.island wraps "tf.Neg"(%old) : (!vec) -> !vec
    %written = tf_executor.island(%read) wraps "tf.AssignVariableOp"(%weights, %new)
        : (!var, !vec) -> ()
    %all = tf_executor.island(%written) wraps "tf.NoOp"() : () -> ()
    tf_executor.fetch %weights, %all : !var, !tf_executor.control
  }
  return %result : !var
}

func.func private @more(%weights: !var) -> tensor<i1> {
  %result = tf_executor.graph {
    %go, %c0 = tf_executor.island wraps "tf.VarIsInitializedOp"(%weights) : (!var) -> tensor<i1>
    tf_executor.fetch %go : tensor<i1>
  }
  return %result : tensor<i1>
}
