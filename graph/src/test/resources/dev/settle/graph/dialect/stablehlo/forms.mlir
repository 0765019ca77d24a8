module {
  sdy.mesh @mesh = <["x"=4, "y"=2]>
  func.func @elementwise(%a: tensor<4xf32>, %p: tensor<i1>, %token: !stablehlo.token) {
    %one = stablehlo.constant {note = "kept"} dense<1.000000e+00> : tensor<4xf32>
    %sum = stablehlo.add %a, %one : tensor<4xf32>
    %half = stablehlo.convert %a : (tensor<4xf32>) -> tensor<4xf16>
    %less = stablehlo.compare LT, %a, %sum, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %chosen = stablehlo.select %p, %a, %sum : tensor<i1>, tensor<4xf32>
    %loose = stablehlo.select %p, %a, %sum : (tensor<i1>, tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
    %z = stablehlo.complex %a, %sum : tensor<4xcomplex<f32>>
    %rough = stablehlo.reduce_precision %a, format = e5m10 : tensor<4xf32>
    %pair = stablehlo.tuple %a, %p : tuple<tensor<4xf32>, tensor<i1>>
    %held:2 = stablehlo.optimization_barrier %a, %p : tensor<4xf32>, tensor<i1>
    %after = stablehlo.after_all %token, %token : !stablehlo.token
    %called = stablehlo.custom_call @"my-kernel"(%a) {has_side_effect = true} : (tensor<4xf32>) -> tensor<4xf32>
    %top, %where = chlo.top_k(%a, k = 2) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
    %two = chlo.constant dense<2> : tensor<i32>
    return
  }
  func.func @matrices(%m: tensor<2x8x8xf32>, %kernel: tensor<3x8x4xf32>, %i: tensor<i32>) {
    %part = stablehlo.slice %m [0:1, 0:8:2, 3:5] : (tensor<2x8x8xf32>) -> tensor<1x4x2xf32>
    %moving = stablehlo.dynamic_slice %m, %i, %i, %i, sizes = [1, 2, 2] : (tensor<2x8x8xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x2xf32>
    %joined = stablehlo.concatenate %m, %m, dim = 0 : (tensor<2x8x8xf32>, tensor<2x8x8xf32>) -> tensor<4x8x8xf32>
    %product = stablehlo.dot_general %m, %m, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, HIGHEST] : (tensor<2x8x8xf32>, tensor<2x8x8xf32>) -> tensor<2x8x8xf32>
    %exact = stablehlo.dot_general %m, %m, contracting_dims = [0, 1] x [0, 1], algorithm = <lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<2x8x8xf32>, tensor<2x8x8xf32>) -> tensor<8x8xf32>
    %filtered = stablehlo.convolution(%m, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[0, 1]], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x8x8xf32>, tensor<3x8x4xf32>) -> tensor<2x4x4xf32>
    return
  }
  func.func @regions(%a: tensor<4xf32>, %ids: tensor<4xi32>, %zero: tensor<f32>, %n: tensor<i32>) {
    %total = stablehlo.reduce(%a init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %best:2 = stablehlo.reduce(%a init: %zero), (%ids init: %n) across dimensions = [0] : (tensor<4xf32>, tensor<4xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
     reducer(%x: tensor<f32>, %y: tensor<f32>) (%j: tensor<i32>, %k: tensor<i32>) {
      stablehlo.return %y, %j : tensor<f32>, tensor<i32>
    }
    %end:2 = stablehlo.while(%i = %n, %state = %a) : tensor<i32>, tensor<4xf32> attributes {note}
    cond {
      %go = stablehlo.compare GT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %go : tensor<i1>
    } do {
      stablehlo.return %i, %state : tensor<i32>, tensor<4xf32>
    }
    %running, %last = chlo.scan(%a) inits (%zero) dimension=0 {
    ^bb0(%element: tensor<f32>, %sofar: tensor<f32>):
      %next = stablehlo.add %element, %sofar : tensor<f32>
      stablehlo.return %next, %next : tensor<f32>, tensor<f32>
    } : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>, tensor<f32>)
    return
  }
  func.func @sharded(%a: tensor<8xf32>) {
    %pinned = sdy.sharding_constraint %a <@mesh, [{"x"}]> : tensor<8xf32>
    %whole = sdy.all_gather [{"x"}] %pinned out_sharding=<@mesh, [{}]> : tensor<8xf32>
    %zeros = sdy.constant dense<0.000000e+00> : tensor<8xf32>
    %mapped = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x", ?}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%shard: tensor<2xf32>) {
      sdy.return %shard : tensor<2xf32>
    } : (tensor<8xf32>) -> tensor<8xf32>
    %named = sdy.named_computation<"f">(%a) (%inner: tensor<8xf32>) {
      sdy.return %inner : tensor<8xf32>
    } : (tensor<8xf32>) -> tensor<8xf32>
    return
  }
}
