module @jit__lambda attributes {mhlo.num_partitions = 8 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["data"=2, "model"=4]> {stablehlo.mesh = {axes = [{name = "data", size = 2 : i64}, {name = "model", size = 4 : i64}]}}
  func.func public @main(%arg0: tensor<384x96xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}]>}, %arg1: tensor<96x384xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}]>}, %arg2: tensor<48x96xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data", "model"}, {}]>}) -> (tensor<f32> {jax.result_info = "result[0]"}, tensor<384x96xf32> {jax.result_info = "result[1]['down']"}, tensor<96x384xf32> {jax.result_info = "result[1]['up']"}) {
    %0 = stablehlo.dot_general %arg2, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<48x96xf32>, tensor<96x384xf32>) -> tensor<48x384xf32>
    %1 = stablehlo.tanh %0 : tensor<48x384xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<48x384xf32>
    %3 = stablehlo.subtract %2, %1 : tensor<48x384xf32>
    %4 = stablehlo.dot_general %1, %arg0, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<48x384xf32>, tensor<384x96xf32>) -> tensor<48x96xf32>
    %5 = stablehlo.add %arg2, %4 : tensor<48x96xf32>
    %6 = stablehlo.multiply %5, %5 : tensor<48x96xf32>
    %cst_0 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<48x96xf32>
    %8 = stablehlo.multiply %7, %5 : tensor<48x96xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [0, 1] : (tensor<48x96xf32>, tensor<f32>) -> tensor<f32>
    %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %10 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<48x96xf32>
    %11 = stablehlo.multiply %10, %8 : tensor<48x96xf32>
    %12 = stablehlo.dot_general %11, %1, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<48x96xf32>, tensor<48x384xf32>) -> tensor<96x384xf32>
    %13 = stablehlo.transpose %12, dims = [1, 0] : (tensor<96x384xf32>) -> tensor<384x96xf32>
    %14 = stablehlo.dot_general %11, %arg0, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<48x96xf32>, tensor<384x96xf32>) -> tensor<48x384xf32>
    %15 = stablehlo.multiply %14, %3 : tensor<48x384xf32>
    %16 = stablehlo.multiply %15, %1 : tensor<48x384xf32>
    %17 = stablehlo.add %15, %16 : tensor<48x384xf32>
    %18 = stablehlo.dot_general %17, %arg2, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<48x384xf32>, tensor<48x96xf32>) -> tensor<384x96xf32>
    %19 = stablehlo.transpose %18, dims = [1, 0] : (tensor<384x96xf32>) -> tensor<96x384xf32>
    return %9, %13, %19 : tensor<f32>, tensor<384x96xf32>, tensor<96x384xf32>
  }
}
