// Devices add up, but a condition reaches only the op that tests it.
func.func private @f(%x: f32 {tf.device = "X"}) -> (f32 {tf.device = "R"}) { // => C,R
  return %x : f32
}
func.func @main(%a: f32, %p: i1) { // => B,C,I,R,X | I
  %0 = "t.op"(%a) {device = "B"} : (f32) -> f32 // => C,R,X
  %1 = call @f(%0) : (f32) -> f32 // => C
  %2 = scf.if %p -> f32 {
    scf.yield %1 : f32
  } else {
    %3 = "t.op"(%a) {device = "I"} : (f32) -> f32
    scf.yield %3 : f32
  } {device = "I"}
  "t.op"(%2) {device = "C"} : (f32) -> ()
  return
}
