func.func @main(%x: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    %yes, %c0 = tf_executor.island wraps "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
    %never, %always, %c1 = tf_executor.Switch %x, %yes : tensor<f32>
    %arms:3, %switched = tf_executor._SwitchN %x, %i of 3 : tensor<f32>
    %after = tf_executor.island(%switched) wraps "tf.NoOp"() : () -> ()
    %back, %token, %c2 = tf_executor.NextIteration.Source : tensor<f32>
    %entered, %c3 = tf_executor.Enter %arms#1 frame "w" : tensor<f32>
    %head, %index, %c4 = tf_executor.Merge %back, %entered : tensor<f32>
    %test, %c5 = tf_executor.island wraps "tf.IsFinite"(%head) : (tensor<f32>) -> tensor<i1>
    %go, %c6 = tf_executor.LoopCond %test : tensor<i1>
    %done, %again, %c7 = tf_executor.Switch %head, %go : tensor<f32>
    %body, %c8 = tf_executor.island {
      %inner = "tf.Neg"(%again) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %inner : tensor<f32>
    }
    tf_executor.NextIteration.Sink[%token] %body : tensor<f32>
    %left, %c9 = tf_executor.Exit %done : tensor<f32>
    %got, %c10 = tf_executor.island wraps "tf._Recv"() {tensor_name = "t"} : () -> tensor<f32>
    %trigger = tf_executor.ControlTrigger %c10
    tf_executor.fetch
  }
  return
}
