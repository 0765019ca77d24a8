// Two annotations compete for %free. Swap the additions, and it gets y in place of x.
sdy.mesh @mesh = <["x"=4, "y"=2]>
func.func @main(
    %free: tensor<8xf32>,
    %on_x: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>},
    %on_y: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>})
    -> (tensor<8xf32>, tensor<8xf32>) {
  %0 = stablehlo.add %free, %on_x : tensor<8xf32>
  %1 = stablehlo.add %free, %on_y : tensor<8xf32>
  return %0, %1 : tensor<8xf32>, tensor<8xf32>
}
