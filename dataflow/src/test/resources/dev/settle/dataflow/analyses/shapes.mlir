// A use tells about its operands, and those about the other uses.
!m = tensor<?x?xf32>
func.func @main(%x: !m, %w: tensor<16x4xf32>, %y: tensor<8x?xf32>) { // => 8x16 | 16x4 | 8x4
  %0 = stablehlo.tanh %x : !m // => 8x16
  %1 = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0] : (!m, tensor<16x4xf32>) -> !m // => 8x4
  %2 = stablehlo.add %1, %y : (!m, tensor<8x?xf32>) -> !m // => 8x4
  %3 = stablehlo.transpose %x, dims = [1, 0] : (!m) -> !m // => 16x8
  %4 = stablehlo.broadcast_in_dim %3, dims = [0, 2] : (!m) -> tensor<?x?x?xf32> // => 16x?x8
  %5 = stablehlo.reshape %3 : (!m) -> tensor<4x?xf32> // => 4x32
  %6 = stablehlo.reshape %3 : (!m) -> !m // => 2x64
  %7 = stablehlo.slice %6 [0:2, 32:64] : (!m) -> !m // => 2x32
  %8 = stablehlo.reshape %3 : (!m) -> !m // => ?x?
  %9 = stablehlo.slice %8 [0:2, 0:32:3] : (!m) -> !m // => 2x11
  return
}
// -----
// What is broadcast may have had a size of 1.
!v = tensor<?xf32>
func.func @main(%a: !v, %b: !v, %c: !v, %d: !v, %e: !v, %k: tensor<f32>) { // => ? | 1 | 5 | 3 | ? | scalar
  %0 = stablehlo.broadcast_in_dim %a, dims = [0] : (!v) -> tensor<8xf32>
  %1 = stablehlo.broadcast_in_dim %b, dims = [0] : (!v) -> tensor<1xf32>
  %2 = stablehlo.concatenate %c, %0, dim = 0 : (!v, tensor<8xf32>) -> tensor<13xf32>
  %3 = stablehlo.pad %d, %k, low = [1], high = [2], interior = [1] : (!v, tensor<f32>) -> tensor<8xf32>
  %4 = chlo.broadcast_add %e, %0 : (!v, tensor<8xf32>) -> !v // => 8
  %5 = stablehlo.reduce(%a init: %k) applies stablehlo.add across dimensions = [0] : (!v, tensor<f32>) -> tensor<f32>
  return
}
// -----
// A use on one branch says nothing outside it, and a result only what all branches agree on.
!v = tensor<?xf32>
func.func @main(%p: i1, %x: !v, %k: tensor<4xf32>) { // => scalar | ? | 4
  %0 = scf.if %p -> !v { // => ?
    %1 = stablehlo.add %x, %k : (!v, tensor<4xf32>) -> !v // => 4
    scf.yield %1 : !v
  } else {
    scf.yield %x : !v
  }
  %2 = scf.if %p -> !v { // => 4
    %3 = stablehlo.iota dim = 0 : !v // => 4
    scf.yield %3 : !v
  } else {
    scf.yield %x : !v
  }
  %4 = stablehlo.add %2, %k : (!v, tensor<4xf32>) -> !v
  return
}
// -----
!v = tensor<?xf32>
func.func @main(%p: i1, %x: !v, %y: !v) { // => scalar | ? | ?
  cf.cond_br %p, ^a(%y : !v), ^b
^a(%z: !v): // => 4
  %0 = tensor.cast %x : !v to tensor<4xf32>
  %1 = tensor.cast %z : !v to tensor<4xf32>
  return
^b:
  return
}
// -----
// A callee tells every caller what it needs, but one caller says nothing of another.
!v = tensor<?xf32>
func.func private @shared(%a: !v) -> !v { // => ?
  return %a : !v
}
func.func private @needs(%a: !v) { // => 7
  %0 = tensor.cast %a : !v to tensor<7xf32>
  return
}
func.func private @once() -> !v {
  %0 = stablehlo.iota dim = 0 : !v // => 4
  return %0 : !v
}
func.func @open() -> !v {
  %0 = stablehlo.iota dim = 0 : !v // => ?
  return %0 : !v
}
func.func @main(%x: !v, %y: !v, %z: !v) { // => ? | ? | 7
  %0 = call @shared(%x) : (!v) -> !v // => 4
  %1 = call @shared(%y) : (!v) -> !v // => ?
  call @needs(%z) : (!v) -> ()
  %2 = call @once() : () -> !v
  %3 = call @open() : () -> !v // => 4
  %4 = tensor.cast %0 : !v to tensor<4xf32>
  %5 = arith.addf %0, %2 : !v
  %6 = arith.addf %0, %3 : !v
  return
}
// -----
// A loop may keep a shape or change it, and its body may never run.
!v = tensor<?xf32>
func.func @main(%n: index, %k: tensor<2xf32>, %x: !v) { // => scalar | 2 | ?
  %first = tensor.cast %k : tensor<2xf32> to !v // => 2
  %0:2 = scf.for %i = %n to %n step %n iter_args(%a = %first, %b = %first) -> (!v, !v) {
    %1 = math.exp %a : !v // => 2
    %2 = tensor.concat dim(0) %b, %k : (!v, tensor<2xf32>) -> !v // => ?
    %3 = arith.addf %x, %first : !v // => 2
    scf.yield %1, %2 : !v, !v
  }
  %4 = math.exp %0#0 : !v // => 2
  %5 = math.exp %0#1 : !v // => ?
  return
}
// -----
// StableHLO's loops keep their shapes, but not their values.
!v = tensor<?xf32>
func.func @main(%p: tensor<i1>, %x: !v) -> tensor<6xf32> { // => scalar | 6
  %one = stablehlo.constant dense<1> : tensor<i32> // => scalar = [1]
  %0:2 = stablehlo.while(%a = %x, %i = %one) : !v, tensor<i32>
  cond {
    stablehlo.return %p : tensor<i1>
  } do {
    %1 = stablehlo.tanh %a : !v // => 6
    %2 = stablehlo.add %i, %one : tensor<i32> // => scalar
    stablehlo.return %1, %2 : !v, tensor<i32>
  }
  %3 = tensor.cast %0#0 : !v to tensor<6xf32>
  return %3 : tensor<6xf32>
}
// -----
// One that grows all the same is a contradiction, which leaves what forward inference finds.
!v = tensor<?xf32>
func.func @main(%p: tensor<i1>, %k: tensor<2xf32>) { // => scalar | 2
  %first = stablehlo.convert %k : (tensor<2xf32>) -> !v // => 2
  %0 = stablehlo.while(%a = %first) : !v
  cond {
    stablehlo.return %p : tensor<i1>
  } do {
    %1 = stablehlo.concatenate %a, %k, dim = 0 : (!v, tensor<2xf32>) -> !v // => ?
    stablehlo.return %1 : !v
  }
  %2 = stablehlo.tanh %0 : !v // => ?
  %3 = stablehlo.iota dim = 0 : tensor<3xf32> // => 3
  %4 = stablehlo.add %first, %3 : (!v, tensor<3xf32>) -> !v // => none
  return
}
// -----
!m = tensor<?x?xf32>
func.func @main(%x: !m, %w: tensor<16x4xf32>, %t: tensor<?x?x2xf32>, %f: f32) { // => 8x16 | 16x4 | 8x8x2 | scalar
  %c0 = arith.constant 0 : index // => scalar = [0]
  %rows = tensor.dim %x, %c0 : !m // => scalar = [8]
  %empty = tensor.empty(%rows) : tensor<?x4xf32> // => 8x4
  %0 = linalg.matmul ins(%x, %w : !m, tensor<16x4xf32>) outs(%empty : tensor<?x4xf32>) -> tensor<?x4xf32>
  %1 = tensor.pad %0 low[1, 0] high[%c0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %f : f32
  } : tensor<?x4xf32> to tensor<9x6xf32>
  %2 = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x?x2xf32> into !m // => 8x16
  %3 = arith.mulf %2, %x : !m // => 8x16
  %twice = arith.addi %rows, %rows : index // => scalar = [16]
  %4 = tensor.extract_slice %t[0, 0, 0] [1, %rows, 2] [1, 1, 1] : tensor<?x?x2xf32> to tensor<?x2xf32> // => 8x2
  %5 = tensor.expand_shape %x [[0], [1, 2]] output_shape [%rows, 2, %rows] : !m into tensor<?x2x?xf32> // => 8x2x8
  %6 = tensor.empty(%twice, %rows) : !m // => 16x8
  return
}
// -----
!t = tensor<*xf32>
func.func @main(%x: !t, %w: tensor<16x4xf32>, %b: !t, %s: !t) { // => 8x16 | 16x4 | 4 | *
  %0 = "tf.Relu"(%x) : (!t) -> !t // => 8x16
  %1 = "tf.MatMul"(%0, %w) : (!t, tensor<16x4xf32>) -> !t // => 8x4
  %2 = "tf.BiasAdd"(%1, %b) : (!t, !t) -> !t // => 8x4
  %two = "tf.Const"() {value = dense<2.0> : tensor<f32>} : () -> tensor<f32>
  %3 = "tf.Mul"(%2, %two) : (!t, tensor<f32>) -> !t // => 8x4
  %order = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %4 = "tf.Transpose"(%3, %order) : (!t, tensor<2xi32>) -> tensor<4x8xf32>
  %5 = "tf.AddV2"(%4, %s) : (tensor<4x8xf32>, !t) -> tensor<4x8xf32>
  return
}
// -----
// An op that waits for a switch may not run.
!t = tensor<?xf32>
func.func @main(%x: !t, %y: !t, %k: tensor<4xf32>, %p: tensor<i1>) { // => ? | 4 | 4 | scalar
  tf_executor.graph {
    %no, %yes, %c = tf_executor.Switch %k, %p : tensor<4xf32>
    %0, %c0 = tf_executor.island wraps "tf.AddN"(%x, %yes) : (!t, tensor<4xf32>) -> !t
    %1, %c1 = tf_executor.island wraps "tf.AddN"(%y, %k) : (!t, tensor<4xf32>) -> !t
    tf_executor.fetch
  }
  return
}
// -----
// A slice that a parallel loop inserts is not the loop's result.
!v = tensor<?xf32>
func.func @main(%k: tensor<8xf32>, %x: !v) { // => 8 | ?
  %out = tensor.cast %k : tensor<8xf32> to !v
  %0 = scf.forall (%i) in (8) shared_outs(%o = %out) -> !v {
    %1 = tensor.extract_slice %o[%i] [1] [1] : !v to tensor<1xf32>
    %2 = math.exp %o : !v // => 8
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %o[%i] [1] [1] : tensor<1xf32> into !v
    }
  }
  %3 = math.exp %0 : !v // => 8
  return
}
// -----
// The ops that the real programs do not have.
!v = tensor<?xf32>
!m = tensor<?x?xf32>
func.func @main(%a: !v, %b: !m, %c: tensor<?x?xi8>, %d: !m, %e: !v, %f: !m) { // => 8 | 6x3 | 5x4 | 3x3 | 3 | 7x3
  %0 = stablehlo.fft %a, type = RFFT, length = [8] : (!v) -> tensor<?xcomplex<f32>> // => 5
  %1 = stablehlo.bitcast_convert %c : (tensor<?x?xi8>) -> tensor<5xf32>
  %2 = stablehlo.dot %b, %d : (!m, !m) -> tensor<6x3xf32>
  %3 = "stablehlo.triangular_solve"(%d, %f) {left_side = false, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (!m, !m) -> tensor<7x?xf32> // => 7x3
  %4:3 = "stablehlo.batch_norm_training"(%b, %e, %e) {epsilon = 0.1 : f32, feature_index = 1 : i64} : (!m, !v, !v) -> (!m, !v, !v) // => 6x3 | 3 | 3
  %5 = stablehlo.broadcast %e, sizes = [2] : (!v) -> !m // => 2x3
  %n = stablehlo.get_dimension_size %b, dim = 0 : (!m) -> tensor<i32> // => scalar = [6]
  %sizes = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32> // => 1 = [6]
  %6 = stablehlo.dynamic_iota %sizes, dim = 0 : (tensor<1xi32>) -> !v // => 6
  %7 = stablehlo.dynamic_reshape %5, %sizes : (!m, tensor<1xi32>) -> !v // => 6
  return
}
// -----
!t = tensor<*xf32>
!i = tensor<i32>
func.func @main(%a: !t, %b: !t, %c: !t, %d: !t, %k: tensor<2x5xf32>) { // => 2x3 | 4x6 | ?x9 | 7 | 2x5
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %0 = "tf.ConcatV2"(%a, %k, %one) : (!t, tensor<2x5xf32>, !i) -> tensor<2x8xf32>
  %1:2 = "tf.Split"(%one, %b) : (!i, !t) -> (tensor<4x3xf32>, !t) // => 4x3 | 4x3
  %2 = "tf.Sum"(%c, %zero) : (!t, !i) -> tensor<9xf32>
  %3 = "tf.ExpandDims"(%d, %zero) : (!t, !i) -> tensor<1x7xf32>
  return
}
