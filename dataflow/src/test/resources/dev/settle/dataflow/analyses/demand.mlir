// A user's device wins. Without one, a value is wanted wherever the user's results are.
func.func @main(%a: f32, %b: f32) -> (f32 {tf.device = "R"}, f32) { // => B,R | -
  %0 = "t.op"(%a) : (f32) -> f32 // => B,R
  %1 = "t.op"(%0) {device = "B"} : (f32) -> f32 // => C
  "t.op"(%1) {device = "C"} : (f32) -> ()
  return %0, %b : f32, f32
}
// -----
// A call's device comes before that of the argument, and that before the body's.
func.func private @f(%x: f32 {tf.device = "X"}, %y: f32) -> (f32 {tf.device = "R"}) { // => F | F,R
  "t.op"(%x, %y) {device = "F"} : (f32, f32) -> ()
  return %y : f32
}
func.func @main(%a: f32, %b: f32, %c: f32) { // => X | F,R | C
  %0 = call @f(%a, %b) : (f32, f32) -> f32
  %1 = call @f(%c, %c) {device = "C"} : (f32, f32) -> f32
  return
}
// -----
// Facts reach an induction variable and the bounds behind it.
func.func @main(%lb: index, %ub: index, %step: index) { // => G | G | G
  scf.for %i = %lb to %ub step %step { // => G
    "t.op"(%i) {device = "G"} : (index) -> ()
  }
  return
}
// -----
// A loop needs no exit.
func.func @main(%a: f32, %b: f32) { // => G | G
  cf.br ^forever(%a, %b : f32, f32)
^forever(%x: f32, %y: f32): // => G | G
  "t.op"(%x) {device = "G"} : (f32) -> ()
  cf.br ^forever(%y, %x : f32, f32)
}
