// An op's device wins. Without one, a value lives wherever its operands do.
func.func @main(%a: f32 {tf.device = "/gpu:0"}, %b: f32) -> f32 { // => /device:GPU:0 | -
  %0 = "t.op"(%a, %b) {device = ""} : (f32, f32) -> f32 // => /device:GPU:0
  %1 = "t.op"(%0) {device = "/device:GPU:0"} : (f32) -> f32 // => /device:GPU:0
  %2 = "t.op"(%0) {device = "CORE_0"} : (f32) -> f32 // => CORE_0
  %3 = "t.op"(%0, %1, %2) : (f32, f32, f32) -> f32 // => /device:GPU:0,CORE_0
  %4 = "tf_device.launch"() ({ // => L
    %5 = "t.op"(%3) : (f32) -> f32 // => L
    %6 = "t.op"(%5) {device = "OWN"} : (f32) -> f32 // => OWN
    tf_device.return %6 : f32
  }) {device = "L"} : () -> f32
  return %4 : f32
}
// -----
// Declared devices of arguments and results apply on the way through a call.
func.func private @f(%x: f32 {tf.device = "X"}, %y: f32) -> (f32, f32 {tf.device = "R"}) { // => X | A
  return %x, %y : f32, f32
}
func.func private @declared(f32) -> f32
func.func private @uncalled(%x: f32) { // => dead
  return
}
func.func @main(%a: f32 {tf.device = "A"}) {
  %0:2 = call @f(%a, %a) : (f32, f32) -> (f32, f32) // => X | R
  %1:2 = call @f(%a, %a) {device = "C"} : (f32, f32) -> (f32, f32) // => C | C
  %2 = call @declared(%a) : (f32) -> f32 // => A
  return
}
// -----
// Two values that swap in a loop have both devices.
func.func @main(%a: f32 {tf.device = "A"}, %b: f32 {tf.device = "B"}, %n: index {tf.device = "N"}) {
  %0:3 = scf.for %i = %n to %n step %n // => A,B | A,B | A | N
      iter_args(%x = %a, %y = %b, %z = %a) -> (f32, f32, f32) {
    scf.yield %y, %x, %z : f32, f32, f32
  }
  return
}
// -----
// A control edge carries no fact, and a fact enters the region of an unknown op.
func.func @main() {
  tf_executor.graph {
    %a, %done = tf_executor.island wraps "tf.A"() {device = "A"} : () -> tensor<f32> // => A | - | A
    %b, %c = tf_executor.island(%done) wraps "tf.B"() : () -> tensor<f32> // => - | - | -
    tf_executor.fetch
  }
  %0 = "t.op"() {device = "A"} : () -> f32
  %1 = "t.region"(%0) ({ // => A
  ^body(%x: f32): // => A
    "t.yield"(%x) : (f32) -> ()
  }) : (f32) -> f32
  return
}
// -----
// An op with many operands and many results, on a cycle.
func.func @main(%a: f32 {tf.device = "A"}, %b: f32 {tf.device = "B"}) {
  cf.br ^loop(%a : f32)
^loop(%x: f32): // => A,B
  %0:9 = "t.op"(%x, %x, %x, %x, %x, %x, %x, %x, %x)
      : (f32, f32, f32, f32, f32, f32, f32, f32, f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32)
  %1 = "t.op"(%0#3) : (f32) -> f32 // => A,B
  %2 = "t.op"(%0#8, %b) : (f32, f32) -> f32
  cf.br ^loop(%2 : f32)
}
