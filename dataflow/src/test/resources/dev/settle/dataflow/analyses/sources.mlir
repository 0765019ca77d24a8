// Devices add up, but a condition's does not pass into the data.
func.func private @f(%x: f32 {tf.device = "X"}) -> (f32 {tf.device = "R"}) { // => A,B,X
  return %x : f32
}
func.func @main(%a: f32 {tf.device = "A"}, %p: i1 {tf.device = "P"}, %n: index {tf.device = "N"}) {
  %0 = "t.op"(%a) {device = "B"} : (f32) -> f32 // => A,B
  %1 = call @f(%0) : (f32) -> f32 // => A,B,R,X
  %2 = scf.if %p -> f32 { // => A,B
    scf.yield %a : f32
  } else {
    scf.yield %0 : f32
  }
  scf.for %i = %n to %n step %n { // => -
  } {device = ""}
  return
}
