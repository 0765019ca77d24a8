#tile = affine_map<(i)[n] -> (i + 4, n)>
#inside = affine_set<(i)[n] : (i >= 1, i <= n - 2, i mod 2 == 0)>
func.func @loops(%m: memref<8x8xf32>, %n: index, %zero: f32) -> f32 {
  %sum = affine.for %i = -1 to %n step 4 iter_args(%acc = %zero) -> (f32) {
    affine.for %j = max affine_map<(i) -> (i, 0)>(%i) to min #tile(%i)[%n] {
      %x = affine.load %m[%j floordiv 2 + symbol(%n), -(%i - 1) * 3 - (%j - 2)] : memref<8x8xf32>
      affine.if #inside(%j)[%n] {
        affine.store %x, %m[%j, %j] {note} : memref<8x8xf32>
      } else {
        %v = affine.vector_load %m[%j, 0] : memref<8x8xf32>, vector<4xf32>
        affine.vector_store %v, %m[0, %j ceildiv 2] : memref<8x8xf32>, vector<4xf32>
      } {note}
    } {note}
    %next = affine.if affine_set<() : ()>() -> f32 {
      affine.yield %acc : f32
    } else {
      affine.yield %zero : f32
    }
    affine.yield %next : f32
  }
  return %sum : f32
}

// -----

func.func @parallel(%n: index, %k: index, %x: f32, %c: i32) -> (f32, i32) {
  %r:2 = affine.parallel (%i, %j) = (max(0, %n), %k + %n) to (min(symbol(%n), 4, %n), symbol(%n) + 1)
      step (2, 1 + 2) reduce ("addf", "muli") -> (f32, i32) {
    affine.parallel (%a, %b) = (0, 0) to (%j, %i + 8) {
    }
    affine.yield %x, %c : f32, i32
  }
  affine.parallel () = () to () {
  }
  return %r#0, %r#1 : f32, i32
}

// -----

func.func @indices(%i: index, %n: index) -> index {
  %a = affine.apply affine_map<(d)[s] -> (d * 2 + s)>(%i)[%n]
  %b = affine.min affine_map<()[s] -> (s, 16)>()[%n] {note}
  %c = affine.max affine_map<(d, e) -> (d, e, 0)>(%a, %b)
  %d:3 = affine.delinearize_index %c into (%n, 4) : index, index, index
  %e = affine.linearize_index disjoint [%d#0, %d#1, %d#2] by (2, %n, 4) : index
  %f = affine.linearize_index [%e, %i] by (8) : index
  return %f : index
}

// -----

func.func @transfers(%from: memref<8x8xf32>, %to: memref<8xf32, 1>, %tag: memref<1xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.prefetch %from[%i + 1, 0], read, locality<3>, data : memref<8x8xf32>
    affine.dma_start %from[%i, symbol(%n)], %to[0], %tag[0], %n, : memref<8x8xf32>, memref<8xf32, 1>, memref<1xi32>
    affine.dma_start %to[%i], %from[0, 0], %tag[%i mod 1], %n, %n, %n : memref<8xf32, 1>, memref<8x8xf32>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
  }
  return
}

// -----

// No subscripts in place can say these maps.
func.func @unusual(%m: memref<8x8xf32>, %i: index, %j: index) {
  %swapped = "affine.load"(%m, %i, %j) <{map = affine_map<(a, b) -> (b, a)>}> : (memref<8x8xf32>, index, index) -> f32
  %repeated = "affine.load"(%m, %i, %i) <{map = affine_map<(a, b) -> (a, b)>}> : (memref<8x8xf32>, index, index) -> f32
  %unused = "affine.load"(%m, %i, %j) <{map = affine_map<(a, b) -> (a, 0)>}> : (memref<8x8xf32>, index, index) -> f32
  %r:2 = affine.delinearize_index %i into (8, 8) : index, index
  %grouped = "affine.load"(%m, %r#0, %r#1) <{map = affine_map<(a, b) -> (a, b)>}> : (memref<8x8xf32>, index, index) -> f32
  return
}
