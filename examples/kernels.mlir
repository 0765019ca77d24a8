// Two modules in one file, as MLIR's tests are written. Each has a function @sum.
func.func @sum(%in: memref<64xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %total = affine.for %i = 0 to 32 iter_args(%sum = %zero) -> f32 {
    %odd = affine.apply affine_map<(i) -> (2 * i + 1)>(%i)
    %x = memref.load %in[%odd] : memref<64xf32>
    %next = arith.addf %sum, %x : f32
    affine.yield %next : f32
  }
  return %total : f32
}

// -----

func.func @sum(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %sum = linalg.add ins(%a, %b : tensor<8xf32>, tensor<8xf32>)
      outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  return %sum : tensor<8xf32>
}
