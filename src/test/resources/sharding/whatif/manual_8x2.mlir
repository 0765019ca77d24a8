module @jit__lambda attributes {mhlo.num_partitions = 16 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["data"=8, "model"=2]> {stablehlo.mesh = {axes = [{name = "data", size = 8 : i64}, {name = "model", size = 2 : i64}]}}
  func.func public @main(%arg0: tensor<128x512xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>}, %arg1: tensor<512x128xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>}, %arg2: tensor<64x128xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {}]>}) -> (tensor<f32> {jax.result_info = "result[0]"}, tensor<128x512xf32> {jax.result_info = "result[1][0]"}, tensor<512x128xf32> {jax.result_info = "result[1][1]"}) {
    %0:7 = sdy.manual_computation(%arg2, %arg0, %arg1) in_shardings=[<@mesh, [{"data"}, {"model"}]>, <@mesh, [{}, {"model"}]>, <@mesh, [{"model"}, {}]>] out_shardings=[<@mesh, [{"data", "model"}, {}]>, <@mesh, [{"data", "model"}, {}]>, <@mesh, [{"data", "model"}, {}]>, <@mesh, [{"data", "model"}, {}]>, <@mesh, [{"data", "model"}]>, <@mesh, [{"model"}]>, <@mesh, [{"data"}, {"model"}]>] manual_axes={"data", "model"} (%arg3: tensor<8x64xf32>, %arg4: tensor<128x256xf32>, %arg5: tensor<256x128xf32>) {
      %8 = "stablehlo.all_gather"(%arg3) <{all_gather_dim = 1 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3], [4, 5], [6, 7], [8, 9], [10, 11], [12, 13], [14, 15]]> : tensor<8x2xi64>, use_global_device_ids}> : (tensor<8x64xf32>) -> tensor<8x128xf32>
      %9 = stablehlo.dot_general %8, %arg4, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x128xf32>, tensor<128x256xf32>) -> tensor<8x256xf32>
      %10 = func.call @relu(%9) : (tensor<8x256xf32>) -> tensor<8x256xf32>
      %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %11 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<8x256xf32>
      %12 = stablehlo.compare GT, %9, %11, FLOAT : (tensor<8x256xf32>, tensor<8x256xf32>) -> tensor<8x256xi1>
      %13 = stablehlo.dot_general %10, %arg5, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x256xf32>, tensor<256x128xf32>) -> tensor<8x128xf32>
      %14 = "stablehlo.reduce_scatter"(%13) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3], [4, 5], [6, 7], [8, 9], [10, 11], [12, 13], [14, 15]]> : tensor<8x2xi64>, scatter_dimension = 1 : i64, use_global_device_ids}> ({
      ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
        %27 = stablehlo.add %arg6, %arg7 : tensor<f32>
        stablehlo.return %27 : tensor<f32>
      }) : (tensor<8x128xf32>) -> tensor<8x64xf32>
      %15 = "stablehlo.all_to_all"(%14) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, concat_dimension = 0 : i64, replica_groups = dense<[[0, 1], [2, 3], [4, 5], [6, 7], [8, 9], [10, 11], [12, 13], [14, 15]]> : tensor<8x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<8x64xf32>) -> tensor<8x64xf32>
      %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %16 = stablehlo.reduce(%14 init: %cst_3) applies stablehlo.add across dimensions = [0] : (tensor<8x64xf32>, tensor<f32>) -> tensor<64xf32>
      %cst_4 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
      %17 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<64xf32>
      %18 = stablehlo.divide %16, %17 : tensor<64xf32>
      %19 = "stablehlo.all_reduce"(%18) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2, 4, 6, 8, 10, 12, 14], [1, 3, 5, 7, 9, 11, 13, 15]]> : tensor<2x8xi64>, use_global_device_ids}> ({
      ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
        %27 = stablehlo.add %arg6, %arg7 : tensor<f32>
        stablehlo.return %27 : tensor<f32>
      }) : (tensor<64xf32>) -> tensor<64xf32>
      %cst_5 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
      %20 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<64xf32>
      %21 = stablehlo.divide %19, %20 : tensor<64xf32>
      %22 = stablehlo.broadcast_in_dim %21, dims = [1] : (tensor<64xf32>) -> tensor<1x64xf32>
      %23 = stablehlo.broadcast_in_dim %22, dims = [0, 1] : (tensor<1x64xf32>) -> tensor<8x64xf32>
      %24 = stablehlo.subtract %15, %23 : tensor<8x64xf32>
      %25 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<1xf32>
      %26 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<1xf32>
      sdy.return %8, %12, %arg5, %10, %25, %26, %24 : tensor<8x128xf32>, tensor<8x256xi1>, tensor<256x128xf32>, tensor<8x256xf32>, tensor<1xf32>, tensor<1xf32>, tensor<8x64xf32>
    } : (tensor<64x128xf32>, tensor<128x512xf32>, tensor<512x128xf32>) -> (tensor<128x128xf32>, tensor<128x256xi1>, tensor<4096x128xf32>, tensor<128x256xf32>, tensor<16xf32>, tensor<2xf32>, tensor<64x128xf32>)
    %1 = stablehlo.multiply %0#6, %0#6 : tensor<64x128xf32>
    %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<64x128xf32>
    %3 = stablehlo.multiply %2, %0#6 : tensor<64x128xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%1 init: %cst_0) applies stablehlo.add across dimensions = [0, 1] : (tensor<64x128xf32>, tensor<f32>) -> tensor<f32>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<64x128xf32>
    %6 = stablehlo.multiply %5, %3 : tensor<64x128xf32>
    %7:2 = sdy.manual_computation(%6, %0#0, %0#1, %0#2, %0#3, %0#4, %0#5) in_shardings=[<@mesh, [{"data"}, {"model"}]>, <@mesh, [{"data", "model"}, {}]>, <@mesh, [{"data", "model"}, {}]>, <@mesh, [{"data", "model"}, {}]>, <@mesh, [{"data", "model"}, {}]>, <@mesh, [{"data", "model"}]>, <@mesh, [{"model"}]>] out_shardings=[<@mesh, [{}, {"model"}]>, <@mesh, [{"model"}, {}]>] manual_axes={"data", "model"} (%arg3: tensor<8x64xf32>, %arg4: tensor<8x128xf32>, %arg5: tensor<8x256xi1>, %arg6: tensor<256x128xf32>, %arg7: tensor<8x256xf32>, %arg8: tensor<1xf32>, %arg9: tensor<1xf32>) {
      %8 = stablehlo.reshape %arg8 : (tensor<1xf32>) -> tensor<f32>
      %9 = stablehlo.reshape %arg9 : (tensor<1xf32>) -> tensor<f32>
      %10 = stablehlo.negate %arg3 : tensor<8x64xf32>
      %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %11 = stablehlo.reduce(%10 init: %cst_2) applies stablehlo.add across dimensions = [0] : (tensor<8x64xf32>, tensor<f32>) -> tensor<64xf32>
      %12 = stablehlo.reshape %11 : (tensor<64xf32>) -> tensor<1x64xf32>
      %13 = "stablehlo.all_reduce"(%12) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2, 4, 6, 8, 10, 12, 14], [1, 3, 5, 7, 9, 11, 13, 15]]> : tensor<2x8xi64>, use_global_device_ids}> ({
      ^bb0(%arg10: tensor<f32>, %arg11: tensor<f32>):
        %32 = stablehlo.add %arg10, %arg11 : tensor<f32>
        stablehlo.return %32 : tensor<f32>
      }) : (tensor<1x64xf32>) -> tensor<1x64xf32>
      %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %14 = stablehlo.reduce(%13 init: %cst_3) applies stablehlo.add across dimensions = [0] : (tensor<1x64xf32>, tensor<f32>) -> tensor<64xf32>
      %15 = stablehlo.broadcast_in_dim %9, dims = [] : (tensor<f32>) -> tensor<64xf32>
      %16 = stablehlo.divide %14, %15 : tensor<64xf32>
      %17 = stablehlo.broadcast_in_dim %8, dims = [] : (tensor<f32>) -> tensor<64xf32>
      %18 = stablehlo.divide %16, %17 : tensor<64xf32>
      %19 = stablehlo.broadcast_in_dim %18, dims = [1] : (tensor<64xf32>) -> tensor<8x64xf32>
      %20 = "stablehlo.all_to_all"(%arg3) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, concat_dimension = 0 : i64, replica_groups = dense<[[0, 1], [2, 3], [4, 5], [6, 7], [8, 9], [10, 11], [12, 13], [14, 15]]> : tensor<8x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<8x64xf32>) -> tensor<8x64xf32>
      %21 = stablehlo.add %19, %20 : tensor<8x64xf32>
      %22 = "stablehlo.all_gather"(%21) <{all_gather_dim = 1 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3], [4, 5], [6, 7], [8, 9], [10, 11], [12, 13], [14, 15]]> : tensor<8x2xi64>, use_global_device_ids}> : (tensor<8x64xf32>) -> tensor<8x128xf32>
      %23 = stablehlo.dot_general %22, %arg7, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x128xf32>, tensor<8x256xf32>) -> tensor<128x256xf32>
      %24 = stablehlo.transpose %23, dims = [1, 0] : (tensor<128x256xf32>) -> tensor<256x128xf32>
      %25 = stablehlo.dot_general %22, %arg6, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<8x128xf32>, tensor<256x128xf32>) -> tensor<8x256xf32>
      %26 = "stablehlo.all_reduce"(%24) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2, 4, 6, 8, 10, 12, 14], [1, 3, 5, 7, 9, 11, 13, 15]]> : tensor<2x8xi64>, use_global_device_ids}> ({
      ^bb0(%arg10: tensor<f32>, %arg11: tensor<f32>):
        %32 = stablehlo.add %arg10, %arg11 : tensor<f32>
        stablehlo.return %32 : tensor<f32>
      }) : (tensor<256x128xf32>) -> tensor<256x128xf32>
      %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %27 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<8x256xf32>
      %28 = stablehlo.select %arg5, %25, %27 : tensor<8x256xi1>, tensor<8x256xf32>
      %29 = stablehlo.dot_general %28, %arg4, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<8x256xf32>, tensor<8x128xf32>) -> tensor<256x128xf32>
      %30 = stablehlo.transpose %29, dims = [1, 0] : (tensor<256x128xf32>) -> tensor<128x256xf32>
      %31 = "stablehlo.all_reduce"(%30) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2, 4, 6, 8, 10, 12, 14], [1, 3, 5, 7, 9, 11, 13, 15]]> : tensor<2x8xi64>, use_global_device_ids}> ({
      ^bb0(%arg10: tensor<f32>, %arg11: tensor<f32>):
        %32 = stablehlo.add %arg10, %arg11 : tensor<f32>
        stablehlo.return %32 : tensor<f32>
      }) : (tensor<128x256xf32>) -> tensor<128x256xf32>
      sdy.return %31, %26 : tensor<128x256xf32>, tensor<256x128xf32>
    } : (tensor<64x128xf32>, tensor<128x128xf32>, tensor<128x256xi1>, tensor<4096x128xf32>, tensor<128x256xf32>, tensor<16xf32>, tensor<2xf32>) -> (tensor<128x512xf32>, tensor<512x128xf32>)
    return %4, %7#0, %7#1 : tensor<f32>, tensor<128x512xf32>, tensor<512x128xf32>
  }
  func.func private @relu(%arg0: tensor<8x256xf32>) -> tensor<8x256xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<8x256xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<8x256xf32>
    return %1 : tensor<8x256xf32>
  }
}
