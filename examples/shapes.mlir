// The type of %x leaves its sizes open, but the product only works if %x is 8x16.
func.func @main(%x: tensor<?x?xf32>, %w: tensor<16x4xf32>) -> tensor<8x4xf32> {
  %y = stablehlo.dot %x, %w : (tensor<?x?xf32>, tensor<16x4xf32>) -> tensor<8x4xf32>
  return %y : tensor<8x4xf32>
}
