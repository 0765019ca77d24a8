memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]> {alignment = 64 : i64}
memref.global @blank : memref<2xf32, 1> = uninitialized
memref.global @scalar : memref<f32> = dense<1.5>
memref.global "private" @external : memref<4xi8>
memref.global @sparse : memref<4xi32> = sparse<[[1]], [7]>
func.func @get() -> memref<2x2xi32> {
  %table = memref.get_global @table : memref<2x2xi32>
  return %table : memref<2x2xi32>
}

// -----

func.func @regions(%m: memref<8xf32>, %i: index) -> f32 {
  memref.alloca_scope {
    %scratch = memref.alloca(%i) : memref<?xf32>
  }
  %x = memref.alloca_scope -> (f32) {
    %old = memref.generic_atomic_rmw %m[%i] : memref<8xf32> {
    ^bb0(%now: f32):
      %twice = arith.addf %now, %now : f32
      memref.atomic_yield %twice : f32
    } {note}
    memref.alloca_scope.return %old : f32
  } {note}
  %y = memref.atomic_rmw addf %x, %m[%i] : (f32, memref<8xf32>) -> f32
  return %y : f32
}

// -----

func.func @views(%m: memref<4x8xf32>, %far: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index) {
  %t = memref.transpose %m (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
  %row = memref.subview %m[%i, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
      : memref<4x8xf32> -> memref<f32>, index, index, index, index, index
  memref.prefetch %m[%i, %i], write, locality<0>, instr : memref<4x8xf32>
  memref.dma_start %m[%i, %i], %far[%i], %i, %tag[%i] : memref<4x8xf32>, memref<8xf32, 1>, memref<1xi32>
  memref.dma_start %far[%i], %flat[%i], %i, %tag[%i], %i, %i : memref<8xf32, 1>, memref<32xf32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}
