module @jit_step attributes {mhlo.num_partitions = 16 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["data"=2, "fsdp"=4, "model"=2]> {stablehlo.mesh = {axes = [{name = "data", size = 2 : i64}, {name = "fsdp", size = 4 : i64}, {name = "model", size = 2 : i64}]}}
  func.func public @main(%arg0: tensor<1024x256xf32> {jax.buffer_donor = true, sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {"fsdp"}]>}, %arg1: tensor<256x256xf32> {jax.buffer_donor = true, sdy.sharding = #sdy.sharding<@mesh, [{"fsdp"}, {"model"}]>}, %arg2: tensor<256x256xf32> {jax.buffer_donor = true, sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {"fsdp"}]>}, %arg3: tensor<32x128xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"data", "fsdp"}, {}]>}) -> (tensor<1024x256xf32> {jax.result_info = "result['embed']"}, tensor<256x256xf32> {jax.result_info = "result['in']"}, tensor<256x256xf32> {jax.result_info = "result['out']"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<32x128xi32>
    %1 = stablehlo.compare LT, %arg3, %0, SIGNED : (tensor<32x128xi32>, tensor<32x128xi32>) -> tensor<32x128xi1>
    %c_0 = stablehlo.constant dense<1024> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<32x128xi32>
    %3 = stablehlo.add %arg3, %2 : tensor<32x128xi32>
    %4 = stablehlo.select %1, %3, %arg3 : tensor<32x128xi1>, tensor<32x128xi32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<32x128xi32>) -> tensor<32x128x1xi32>
    %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 256>}> : (tensor<1024x256xf32>, tensor<32x128x1xi32>) -> tensor<32x128x256xf32>
    %7 = sdy.sharding_constraint %6 <@mesh, [{"data", "fsdp"}, {}, {}]> : tensor<32x128x256xf32>
    %8 = stablehlo.dot_general %7, %arg1, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<32x128x256xf32>, tensor<256x256xf32>) -> tensor<32x128x256xf32>
    %9 = stablehlo.reshape %8 : (tensor<32x128x256xf32>) -> tensor<32x128x8x32xf32>
    %10 = stablehlo.slice %9 [0:32, 0:128, 0:8, 0:16] : (tensor<32x128x8x32xf32>) -> tensor<32x128x8x16xf32>
    %11 = stablehlo.slice %9 [0:32, 0:128, 0:8, 16:32] : (tensor<32x128x8x32xf32>) -> tensor<32x128x8x16xf32>
    %12 = stablehlo.negate %11 : tensor<32x128x8x16xf32>
    %13 = stablehlo.concatenate %12, %10, dim = 3 : (tensor<32x128x8x16xf32>, tensor<32x128x8x16xf32>) -> tensor<32x128x8x32xf32>
    %14 = stablehlo.dot_general %13, %9, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<32x128x8x32xf32>, tensor<32x128x8x32xf32>) -> tensor<32x8x128x128xf32>
    %15 = stablehlo.iota dim = 0 : tensor<128x128xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %16 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<128x128xi32>
    %17 = stablehlo.add %15, %16 : tensor<128x128xi32>
    %18 = stablehlo.iota dim = 1 : tensor<128x128xi32>
    %19 = stablehlo.compare GE, %17, %18, SIGNED : (tensor<128x128xi32>, tensor<128x128xi32>) -> tensor<128x128xi1>
    %cst = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
    %20:2 = call @_where(%19, %14, %cst) : (tensor<128x128xi1>, tensor<32x8x128x128xf32>, tensor<f32>) -> (tensor<32x8x128x128xf32>, tensor<32x8x128x128xi1>)
    %cst_2 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %21 = stablehlo.reduce(%20#0 init: %cst_2) applies stablehlo.maximum across dimensions = [3] : (tensor<32x8x128x128xf32>, tensor<f32>) -> tensor<32x8x128xf32>
    %cst_3 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %22 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<32x8x128xf32>
    %23 = stablehlo.maximum %22, %21 : tensor<32x8x128xf32>
    %24 = stablehlo.broadcast_in_dim %23, dims = [0, 1, 2] : (tensor<32x8x128xf32>) -> tensor<32x8x128x1xf32>
    %25 = stablehlo.broadcast_in_dim %24, dims = [0, 1, 2, 3] : (tensor<32x8x128x1xf32>) -> tensor<32x8x128x128xf32>
    %26 = stablehlo.subtract %20#0, %25 : tensor<32x8x128x128xf32>
    %27 = stablehlo.exponential %26 : tensor<32x8x128x128xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %28 = stablehlo.reduce(%27 init: %cst_4) applies stablehlo.add across dimensions = [3] : (tensor<32x8x128x128xf32>, tensor<f32>) -> tensor<32x8x128xf32>
    %29 = stablehlo.broadcast_in_dim %28, dims = [0, 1, 2] : (tensor<32x8x128xf32>) -> tensor<32x8x128x1xf32>
    %30 = stablehlo.broadcast_in_dim %29, dims = [0, 1, 2, 3] : (tensor<32x8x128x1xf32>) -> tensor<32x8x128x128xf32>
    %31 = stablehlo.divide %27, %30 : tensor<32x8x128x128xf32>
    %32 = stablehlo.multiply %29, %29 : tensor<32x8x128x1xf32>
    %cst_5 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %33 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<32x8x128x1xf32>
    %34 = stablehlo.divide %33, %32 : tensor<32x8x128x1xf32>
    %35 = stablehlo.dot_general %9, %31, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<32x128x8x32xf32>, tensor<32x8x128x128xf32>) -> tensor<32x8x32x128xf32>
    %36 = stablehlo.transpose %35, dims = [0, 3, 1, 2] : (tensor<32x8x32x128xf32>) -> tensor<32x128x8x32xf32>
    %37 = stablehlo.reshape %36 : (tensor<32x128x8x32xf32>) -> tensor<32x128x256xf32>
    %38:3 = call @silu(%37) : (tensor<32x128x256xf32>) -> (tensor<32x128x256xf32>, tensor<32x128x256xf32>, tensor<32x128x256xf32>)
    %39 = stablehlo.dot_general %38#0, %arg2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<32x128x256xf32>, tensor<256x256xf32>) -> tensor<32x128x256xf32>
    %40 = stablehlo.add %7, %39 : tensor<32x128x256xf32>
    %41 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<1024x256xf32>) -> tensor<256x1024xf32>
    %42 = stablehlo.dot_general %40, %41, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<32x128x256xf32>, tensor<256x1024xf32>) -> tensor<32x128x1024xf32>
    %43:2 = call @log_softmax(%42) : (tensor<32x128x1024xf32>) -> (tensor<32x128x1024xf32>, tensor<32x128x1xf32>)
    %44 = stablehlo.broadcast_in_dim %arg3, dims = [0, 1] : (tensor<32x128xi32>) -> tensor<32x128x1xi32>
    %45 = call @take_along_axis(%44) : (tensor<32x128x1xi32>) -> tensor<32x128x1x1xi32>
    %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %46 = stablehlo.negate %cst_6 : tensor<f32>
    %cst_7 = stablehlo.constant dense<4.096000e+03> : tensor<f32>
    %47 = stablehlo.divide %46, %cst_7 : tensor<f32>
    %48 = stablehlo.broadcast_in_dim %47, dims = [] : (tensor<f32>) -> tensor<32x128x1xf32>
    %49 = call @take_along_axis_0(%45, %48) : (tensor<32x128x1x1xi32>, tensor<32x128x1xf32>) -> tensor<32x128x1024xf32>
    %50 = call @log_softmax_1(%43#0, %43#1, %49) : (tensor<32x128x1024xf32>, tensor<32x128x1xf32>, tensor<32x128x1024xf32>) -> tensor<32x128x1024xf32>
    %51 = stablehlo.dot_general %50, %40, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<32x128x1024xf32>, tensor<32x128x256xf32>) -> tensor<1024x256xf32>
    %52 = stablehlo.transpose %51, dims = [1, 0] : (tensor<1024x256xf32>) -> tensor<256x1024xf32>
    %53 = stablehlo.dot_general %50, %41, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<32x128x1024xf32>, tensor<256x1024xf32>) -> tensor<32x128x256xf32>
    %54 = stablehlo.transpose %52, dims = [1, 0] : (tensor<256x1024xf32>) -> tensor<1024x256xf32>
    %55 = stablehlo.dot_general %53, %38#0, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<32x128x256xf32>, tensor<32x128x256xf32>) -> tensor<256x256xf32>
    %56 = stablehlo.transpose %55, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %57 = stablehlo.dot_general %53, %arg2, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<32x128x256xf32>, tensor<256x256xf32>) -> tensor<32x128x256xf32>
    %58 = call @silu_2(%38#1, %38#2, %37, %57) : (tensor<32x128x256xf32>, tensor<32x128x256xf32>, tensor<32x128x256xf32>, tensor<32x128x256xf32>) -> tensor<32x128x256xf32>
    %59 = stablehlo.reshape %58 : (tensor<32x128x256xf32>) -> tensor<32x128x8x32xf32>
    %60 = stablehlo.transpose %59, dims = [0, 2, 3, 1] : (tensor<32x128x8x32xf32>) -> tensor<32x8x32x128xf32>
    %61 = stablehlo.dot_general %60, %9, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<32x8x32x128xf32>, tensor<32x128x8x32xf32>) -> tensor<32x8x128x128xf32>
    %62 = stablehlo.dot_general %60, %31, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2], precision = [DEFAULT, DEFAULT] : (tensor<32x8x32x128xf32>, tensor<32x8x128x128xf32>) -> tensor<32x8x32x128xf32>
    %63 = stablehlo.transpose %62, dims = [0, 3, 1, 2] : (tensor<32x8x32x128xf32>) -> tensor<32x128x8x32xf32>
    %64 = stablehlo.broadcast_in_dim %34, dims = [0, 1, 2, 3] : (tensor<32x8x128x1xf32>) -> tensor<32x8x128x128xf32>
    %65 = stablehlo.multiply %61, %64 : tensor<32x8x128x128xf32>
    %66 = stablehlo.multiply %65, %27 : tensor<32x8x128x128xf32>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %67 = stablehlo.reduce(%66 init: %cst_8) applies stablehlo.add across dimensions = [3] : (tensor<32x8x128x128xf32>, tensor<f32>) -> tensor<32x8x128xf32>
    %68 = stablehlo.reshape %67 : (tensor<32x8x128xf32>) -> tensor<32x8x128x1xf32>
    %69 = stablehlo.negate %68 : tensor<32x8x128x1xf32>
    %70 = stablehlo.broadcast_in_dim %29, dims = [0, 1, 2, 3] : (tensor<32x8x128x1xf32>) -> tensor<32x8x128x128xf32>
    %71 = stablehlo.divide %61, %70 : tensor<32x8x128x128xf32>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %72 = stablehlo.reduce(%69 init: %cst_9) applies stablehlo.add across dimensions = [3] : (tensor<32x8x128x1xf32>, tensor<f32>) -> tensor<32x8x128xf32>
    %73 = stablehlo.broadcast_in_dim %72, dims = [0, 1, 2] : (tensor<32x8x128xf32>) -> tensor<32x8x128x128xf32>
    %74 = stablehlo.add %71, %73 : tensor<32x8x128x128xf32>
    %75 = stablehlo.multiply %74, %27 : tensor<32x8x128x128xf32>
    %76 = call @_where_3(%20#1, %75) : (tensor<32x8x128x128xi1>, tensor<32x8x128x128xf32>) -> tensor<32x8x128x128xf32>
    %77 = stablehlo.dot_general %76, %13, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<32x8x128x128xf32>, tensor<32x128x8x32xf32>) -> tensor<32x8x128x32xf32>
    %78 = stablehlo.transpose %77, dims = [0, 2, 1, 3] : (tensor<32x8x128x32xf32>) -> tensor<32x128x8x32xf32>
    %79 = stablehlo.add %63, %78 : tensor<32x128x8x32xf32>
    %80 = stablehlo.dot_general %76, %9, batching_dims = [0, 1] x [0, 2], contracting_dims = [3] x [1], precision = [DEFAULT, DEFAULT] : (tensor<32x8x128x128xf32>, tensor<32x128x8x32xf32>) -> tensor<32x8x128x32xf32>
    %81 = stablehlo.transpose %80, dims = [0, 2, 1, 3] : (tensor<32x8x128x32xf32>) -> tensor<32x128x8x32xf32>
    %82 = stablehlo.slice %81 [0:32, 0:128, 0:8, 0:16] : (tensor<32x128x8x32xf32>) -> tensor<32x128x8x16xf32>
    %83 = stablehlo.slice %81 [0:32, 0:128, 0:8, 16:32] : (tensor<32x128x8x32xf32>) -> tensor<32x128x8x16xf32>
    %84 = stablehlo.negate %82 : tensor<32x128x8x16xf32>
    %85 = stablehlo.concatenate %83, %84, dim = 3 : (tensor<32x128x8x16xf32>, tensor<32x128x8x16xf32>) -> tensor<32x128x8x32xf32>
    %86 = stablehlo.add %79, %85 : tensor<32x128x8x32xf32>
    %87 = stablehlo.reshape %86 : (tensor<32x128x8x32xf32>) -> tensor<32x128x256xf32>
    %88 = stablehlo.dot_general %87, %7, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<32x128x256xf32>, tensor<32x128x256xf32>) -> tensor<256x256xf32>
    %89 = stablehlo.transpose %88, dims = [1, 0] : (tensor<256x256xf32>) -> tensor<256x256xf32>
    %90 = stablehlo.dot_general %87, %arg1, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<32x128x256xf32>, tensor<256x256xf32>) -> tensor<32x128x256xf32>
    %91 = stablehlo.add %53, %90 : tensor<32x128x256xf32>
    %92 = sdy.sharding_constraint %91 <@mesh, [{"data", "fsdp"}, {}, {}]> : tensor<32x128x256xf32>
    %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %93 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<1024x256xf32>
    %94 = "stablehlo.scatter"(%93, %5, %92) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 2>, unique_indices = false}> ({
    ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
      %105 = stablehlo.add %arg4, %arg5 : tensor<f32>
      stablehlo.return %105 : tensor<f32>
    }) : (tensor<1024x256xf32>, tensor<32x128x1xi32>, tensor<32x128x256xf32>) -> tensor<1024x256xf32>
    %95 = stablehlo.add %54, %94 : tensor<1024x256xf32>
    %cst_11 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %96 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<1024x256xf32>
    %97 = stablehlo.multiply %96, %95 : tensor<1024x256xf32>
    %98 = stablehlo.subtract %arg0, %97 : tensor<1024x256xf32>
    %cst_12 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %99 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %100 = stablehlo.multiply %99, %89 : tensor<256x256xf32>
    %101 = stablehlo.subtract %arg1, %100 : tensor<256x256xf32>
    %cst_13 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %102 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %103 = stablehlo.multiply %102, %56 : tensor<256x256xf32>
    %104 = stablehlo.subtract %arg2, %103 : tensor<256x256xf32>
    return %98, %101, %104 : tensor<1024x256xf32>, tensor<256x256xf32>, tensor<256x256xf32>
  }
  func.func private @_where(%arg0: tensor<128x128xi1>, %arg1: tensor<32x8x128x128xf32>, %arg2: tensor<f32>) -> (tensor<32x8x128x128xf32>, tensor<32x8x128x128xi1>) {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [2, 3] : (tensor<128x128xi1>) -> tensor<32x8x128x128xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<32x8x128x128xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<32x8x128x128xi1>, tensor<32x8x128x128xf32>
    return %3, %1 : tensor<32x8x128x128xf32>, tensor<32x8x128x128xi1>
  }
  func.func private @silu(%arg0: tensor<32x128x256xf32>) -> (tensor<32x128x256xf32>, tensor<32x128x256xf32>, tensor<32x128x256xf32>) {
    %0 = stablehlo.negate %arg0 : tensor<32x128x256xf32>
    %1 = stablehlo.exponential %0 : tensor<32x128x256xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<32x128x256xf32>
    %3 = stablehlo.add %2, %1 : tensor<32x128x256xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<32x128x256xf32>
    %5 = stablehlo.divide %4, %3 : tensor<32x128x256xf32>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<32x128x256xf32>
    %7 = stablehlo.subtract %6, %5 : tensor<32x128x256xf32>
    %8 = stablehlo.multiply %5, %7 : tensor<32x128x256xf32>
    %9 = stablehlo.multiply %arg0, %5 : tensor<32x128x256xf32>
    return %9, %8, %5 : tensor<32x128x256xf32>, tensor<32x128x256xf32>, tensor<32x128x256xf32>
  }
  func.func private @log_softmax(%arg0: tensor<32x128x1024xf32>) -> (tensor<32x128x1024xf32>, tensor<32x128x1xf32>) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [2] : (tensor<32x128x1024xf32>, tensor<f32>) -> tensor<32x128xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<32x128xf32>
    %2 = stablehlo.maximum %1, %0 : tensor<32x128xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<32x128xf32>) -> tensor<32x128x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<32x128x1xf32>) -> tensor<32x128x1024xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<32x128x1024xf32>
    %6 = stablehlo.exponential %5 : tensor<32x128x1024xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [2] : (tensor<32x128x1024xf32>, tensor<f32>) -> tensor<32x128xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<32x128xf32>) -> tensor<32x128x1xf32>
    return %6, %8 : tensor<32x128x1024xf32>, tensor<32x128x1xf32>
  }
  func.func private @take_along_axis(%arg0: tensor<32x128x1xi32>) -> tensor<32x128x1x1xi32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<32x128x1xi32>
    %1 = stablehlo.compare LT, %arg0, %0, SIGNED : (tensor<32x128x1xi32>, tensor<32x128x1xi32>) -> tensor<32x128x1xi1>
    %c_0 = stablehlo.constant dense<1024> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<32x128x1xi32>
    %3 = stablehlo.add %arg0, %2 : tensor<32x128x1xi32>
    %4 = stablehlo.select %1, %3, %arg0 : tensor<32x128x1xi1>, tensor<32x128x1xi32>
    %5 = stablehlo.reshape %4 : (tensor<32x128x1xi32>) -> tensor<32x128x1x1xi32>
    return %5 : tensor<32x128x1x1xi32>
  }
  func.func private @take_along_axis_0(%arg0: tensor<32x128x1x1xi32>, %arg1: tensor<32x128x1xf32>) -> tensor<32x128x1024xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<32x128x1024xf32>
    %1 = "stablehlo.scatter"(%0, %arg0, %arg1) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [2], input_batching_dims = [0, 1], scatter_indices_batching_dims = [0, 1], scatter_dims_to_operand_dims = [2], index_vector_dim = 3>, unique_indices = false}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %2 = stablehlo.add %arg2, %arg3 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<32x128x1024xf32>, tensor<32x128x1x1xi32>, tensor<32x128x1xf32>) -> tensor<32x128x1024xf32>
    return %1 : tensor<32x128x1024xf32>
  }
  func.func private @log_softmax_1(%arg0: tensor<32x128x1024xf32>, %arg1: tensor<32x128x1xf32>, %arg2: tensor<32x128x1024xf32>) -> tensor<32x128x1024xf32> {
    %0 = stablehlo.negate %arg2 : tensor<32x128x1024xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<32x128x1024xf32>, tensor<f32>) -> tensor<32x128xf32>
    %2 = stablehlo.reshape %1 : (tensor<32x128xf32>) -> tensor<32x128x1xf32>
    %3 = stablehlo.divide %2, %arg1 : tensor<32x128x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [2] : (tensor<32x128x1xf32>, tensor<f32>) -> tensor<32x128xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<32x128xf32>) -> tensor<32x128x1024xf32>
    %6 = stablehlo.multiply %5, %arg0 : tensor<32x128x1024xf32>
    %7 = stablehlo.add %arg2, %6 : tensor<32x128x1024xf32>
    return %7 : tensor<32x128x1024xf32>
  }
  func.func private @silu_2(%arg0: tensor<32x128x256xf32>, %arg1: tensor<32x128x256xf32>, %arg2: tensor<32x128x256xf32>, %arg3: tensor<32x128x256xf32>) -> tensor<32x128x256xf32> {
    %0 = stablehlo.multiply %arg2, %arg3 : tensor<32x128x256xf32>
    %1 = stablehlo.multiply %arg3, %arg1 : tensor<32x128x256xf32>
    %2 = stablehlo.multiply %0, %arg0 : tensor<32x128x256xf32>
    %3 = stablehlo.add %1, %2 : tensor<32x128x256xf32>
    return %3 : tensor<32x128x256xf32>
  }
  func.func private @_where_3(%arg0: tensor<32x8x128x128xi1>, %arg1: tensor<32x8x128x128xf32>) -> tensor<32x8x128x128xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<32x8x128x128xf32>
    %1 = stablehlo.select %arg0, %arg1, %0 : tensor<32x8x128x128xi1>, tensor<32x8x128x128xf32>
    return %1 : tensor<32x8x128x128xf32>
  }
}
