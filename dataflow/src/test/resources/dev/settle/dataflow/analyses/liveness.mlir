// Results and effects need values. A pure op needs its operands only if it is needed.
func.func private @first(%x: i32, %y: i32) -> i32 { // => live | -
  return %x : i32
}
func.func @main(%a: i32, %b: i32, %c: i32, %d: i32) -> i32 { // => live | - | live | -
  %0 = arith.addi %a, %a : i32 // => live
  %1 = arith.addi %b, %b : i32 // => -
  %2 = "t.unknown"(%c) : (i32) -> i32 // => -
  %3 = call @first(%0, %d) : (i32, i32) -> i32 // => live
  return %3 : i32
}
// -----
// A cycle that only feeds itself is not needed. Bounds are, and so is a used induction variable.
func.func @main(%n: index, %a: index, %b: index) -> index { // => live | live | -
  %0:2 = scf.for %i = %n to %n step %n // => live | - | live
      iter_args(%x = %a, %y = %b) -> (index, index) { // => live | -
    %1 = arith.addi %x, %i : index // => live
    %2 = arith.addi %y, %x : index // => -
    scf.yield %1, %2 : index, index
  }
  return %0#0 : index
}
// -----
// A loop needs no exit.
func.func @main(%a: i32, %b: i32) { // => live | -
  cf.br ^forever(%a, %b : i32, i32)
^forever(%x: i32, %y: i32): // => live | -
  "t.print"(%x) : (i32) -> ()
  cf.br ^forever(%x, %y : i32, i32)
}
// -----
// A Switch needs its predicate only if an output is needed.
func.func @main(%x: tensor<f32>, %p: tensor<i1>, %q: tensor<i1>) -> tensor<f32> { // => live | live | -
  %0 = tf_executor.graph {
    %f, %t, %c = tf_executor.Switch %x, %p : tensor<f32> // => - | live | -
    %g, %u, %d = tf_executor.Switch %x, %q : tensor<f32> // => - | - | -
    tf_executor.fetch %t : tensor<f32>
  }
  return %0 : tensor<f32>
}
// -----
// What is waited for needs its operands, if whoever waits is needed or has effects.
func.func @main(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<f32>, %d: tensor<f32>) { // => live | live | - | live
  tf_executor.graph {
    %0, %fetched = tf_executor.island wraps "tf.Identity"(%a) : (tensor<f32>) -> tensor<f32>
    %1, %before_effect = tf_executor.island wraps "tf.Identity"(%b) : (tensor<f32>) -> tensor<f32>
    %2, %before_nothing = tf_executor.island wraps "tf.Identity"(%c) : (tensor<f32>) -> tensor<f32>
    %3, %before_trigger = tf_executor.island wraps "tf.Identity"(%d) : (tensor<f32>) -> tensor<f32>
    %4 = tf_executor.island(%before_effect) wraps "tf.Unknown"() : () -> ()
    %5 = tf_executor.island(%before_nothing) wraps "tf.NoOp"() : () -> ()
    %6 = tf_executor.ControlTrigger %before_nothing
    %7 = tf_executor.ControlTrigger %before_trigger
    %8 = tf_executor.island(%7) wraps "tf.NoOp"() : () -> ()
    tf_executor.fetch %fetched, %8 : !tf_executor.control, !tf_executor.control
  }
  return
}
// -----
// A loop or a choice needs what steers it only if it gives or does something.
func.func @main(%idle: index, %busy: index, %gives: i1, %gives_none: i1, %x: i32) -> i32 { // => - | live | live | - | live
  %dead = scf.for %i = %idle to %idle step %idle iter_args(%sum = %x) -> i32 {
    %next = arith.addi %sum, %x : i32 // => -
    scf.yield %next : i32
  }
  scf.for %i = %busy to %busy step %busy {
    "my.print"() : () -> ()
  }
  %unused = scf.if %gives_none -> i32 { // => -
    scf.yield %x : i32
  } else {
    scf.yield %dead : i32
  }
  %used = scf.if %gives -> i32 { // => live
    scf.yield %x : i32
  } else {
    scf.yield %x : i32
  }
  %spun = scf.while (%a = %x) : (i32) -> i32 {
    %more = arith.cmpi slt, %a, %x : i32 // => -
    scf.condition(%more) %a : i32
  } do {
  ^body(%b: i32):
    scf.yield %b : i32
  }
  return %used : i32
}
// -----
// What is pure, or only allocates, is needed only for its results.
func.func @main(%size: index, %x: i32, %kept: index) { // => - | - | live
  %a = "math.absi"(%x) : (i32) -> i32 // => -
  %e = "tensor.empty"(%size) : (index) -> tensor<?xi32> // => -
  %m = "memref.alloc"(%size) {operandSegmentSizes = array<i32: 1, 0>} : (index) -> memref<?xi32> // => -
  %n = "memref.alloc"(%kept) {operandSegmentSizes = array<i32: 1, 0>} : (index) -> memref<?xi32> // => live
  "memref.dealloc"(%n) : (memref<?xi32>) -> ()
  return
}
