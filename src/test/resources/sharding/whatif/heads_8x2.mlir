module @jit_attend attributes {mhlo.num_partitions = 16 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["data"=8, "model"=2]> {stablehlo.mesh = {axes = [{name = "data", size = 8 : i64}, {name = "model", size = 2 : i64}]}}
  func.func public @main(%arg0: tensor<32x256xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>}, %arg1: tensor<16x24x32xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {}, {}]>}) -> (tensor<16x24x32xf32> {jax.result_info = "result"}) {
    %0 = sdy.manual_computation(%arg0, %arg1) in_shardings=[<@mesh, [{}, {"model"}]>, <@mesh, [{"data"}, {}, {}]>] out_shardings=[<@mesh, [{"data"}, {}, {}]>] manual_axes={"data", "model"} (%arg2: tensor<32x128xf32>, %arg3: tensor<2x24x32xf32>) {
      %1 = stablehlo.dot_general %arg3, %arg2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x24x32xf32>, tensor<32x128xf32>) -> tensor<2x24x128xf32>
      %2 = stablehlo.reshape %1 : (tensor<2x24x128xf32>) -> tensor<2x24x8x16xf32>
      %3 = stablehlo.slice %2 [0:2, 0:24, 0:8, 0:8] : (tensor<2x24x8x16xf32>) -> tensor<2x24x8x8xf32>
      %4 = stablehlo.slice %2 [0:2, 0:24, 0:8, 8:16] : (tensor<2x24x8x16xf32>) -> tensor<2x24x8x8xf32>
      %5 = stablehlo.dot_general %3, %4, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x24x8x8xf32>, tensor<2x24x8x8xf32>) -> tensor<2x8x24x24xf32>
      %6 = stablehlo.dot_general %2, %5, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x24x8x16xf32>, tensor<2x8x24x24xf32>) -> tensor<2x8x16x24xf32>
      %7 = stablehlo.transpose %6, dims = [0, 3, 1, 2] : (tensor<2x8x16x24xf32>) -> tensor<2x24x8x16xf32>
      %8 = stablehlo.reshape %7 : (tensor<2x24x8x16xf32>) -> tensor<2x24x128xf32>
      %c = stablehlo.constant dense<0> : tensor<i32>
      %9:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %8) : tensor<i32>, tensor<2x24x128xf32>
      cond {
        %c_1 = stablehlo.constant dense<3> : tensor<i32>
        %13 = stablehlo.compare LT, %iterArg, %c_1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %13 : tensor<i1>
      } do {
        %13 = func.call @closed_call(%iterArg_0) : (tensor<2x24x128xf32>) -> tensor<2x24x128xf32>
        %c_1 = stablehlo.constant dense<1> : tensor<i32>
        %14 = stablehlo.add %iterArg, %c_1 : tensor<i32>
        stablehlo.return %14, %13 : tensor<i32>, tensor<2x24x128xf32>
      }
      %10 = stablehlo.transpose %arg2, dims = [1, 0] : (tensor<32x128xf32>) -> tensor<128x32xf32>
      %11 = stablehlo.dot_general %9#1, %10, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x24x128xf32>, tensor<128x32xf32>) -> tensor<2x24x32xf32>
      %12 = "stablehlo.all_reduce"(%11) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3], [4, 5], [6, 7], [8, 9], [10, 11], [12, 13], [14, 15]]> : tensor<8x2xi64>, use_global_device_ids}> ({
      ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
        %13 = stablehlo.add %arg4, %arg5 : tensor<f32>
        stablehlo.return %13 : tensor<f32>
      }) : (tensor<2x24x32xf32>) -> tensor<2x24x32xf32>
      sdy.return %12 : tensor<2x24x32xf32>
    } : (tensor<32x256xf32>, tensor<16x24x32xf32>) -> tensor<16x24x32xf32>
    return %0 : tensor<16x24x32xf32>
  }
  func.func private @closed_call(%arg0: tensor<2x24x128xf32>) -> tensor<2x24x128xf32> {
    %0 = stablehlo.tanh %arg0 : tensor<2x24x128xf32>
    return %0 : tensor<2x24x128xf32>
  }
}
