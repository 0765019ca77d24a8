!t = tensor<i32>
func.func @main(%x: !t) {
  %a = "tf.Neg"(%x) : (!t) -> !t loc("a")
  %b = "tf.Neg"(%x) : (!t) -> !t loc("b")
  %c = "tf.Neg"(%x) : (!t) -> !t loc("c")
  %d = "tf.Neg"(%x) : (!t) -> !t loc("d")
  %e = "tf.Neg"(%x) : (!t) -> !t loc("e")
  %0 = "tf.If"(%x, %x, %a) {then_branch = @needs, else_branch = @plain, is_stateless = true} : (!t, !t, !t) -> !t loc("if")
  %1 = "tf.If"(%x, %x, %b) {then_branch = @plain, else_branch = @plain, is_stateless = true} : (!t, !t, !t) -> !t loc("plainIf")
  %2 = "tf.LegacyCall"(%x, %c) {f = @needs} : (!t, !t) -> !t loc("byName")
  %3 = "tf.PartitionedCall"(%x, %d) {f = @recursive} : (!t, !t) -> !t loc("call")
  %4:2 = "tf.While"(%x, %e) {cond = @needs, body = @nested, is_stateless = true} : (!t, !t) -> (!t, !t) loc("loop")
  return
}
func.func private @needs(%x: !t, %y: !t) -> !t {
  %0 = "tf.Reshape"(%x, %y) : (!t, !t) -> !t loc("reshape")
  return %0 : !t
}
func.func private @plain(%x: !t, %y: !t) -> !t {
  return %y : !t
}
func.func private @recursive(%x: !t, %y: !t) -> !t {
  %0 = "tf.PartitionedCall"(%y, %x) {f = @recursive} : (!t, !t) -> !t loc("swapped")
  %1 = "tf.Fill"(%x, %x) : (!t, !t) -> !t loc("fill")
  return %1 : !t
}
func.func private @nested(%x: !t, %y: !t) -> (!t, !t) {
  %0:2 = "tf.While"(%x, %y) {cond = @plain, body = @nested, is_stateless = true} : (!t, !t) -> (!t, !t) loc("inner")
  return %0#0, %0#1 : !t, !t
}
