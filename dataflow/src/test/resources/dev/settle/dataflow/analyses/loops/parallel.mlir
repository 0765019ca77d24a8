func.func @main(%m: memref<?xi1>, %t: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
    %p = arith.cmpi slt, %i, %c8 : index
    memref.store %p, %m[%i] : memref<?xi1>
  }
  scf.forall (%i) in (8) {
    %p = arith.cmpi slt, %i, %c8 : index
    memref.store %p, %m[%i] : memref<?xi1>
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %p = arith.cmpi slt, %tx, %c8 : index
    memref.store %p, %m[%tx] : memref<?xi1>
    gpu.terminator
  }
  %unused = tensor.empty() : tensor<4xi32>
  %g = linalg.generic {indexing_maps = [affine_map<(d)->(d)>, affine_map<(d)->(d)>], iterator_types = ["parallel"]} ins(%t : tensor<4xi32>) outs(%unused : tensor<4xi32>) {
  ^bb0(%a: i32, %o: i32):
    linalg.yield %a : i32
  } -> tensor<4xi32>
  return %t : tensor<4xi32>
}
// ranges %p is [1, 1]
// ranges %i is [0, 7]
// liveness %p is true
// liveness %unused is false
// liveness %g is false
