"builtin.module"() ({
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=4, "y"=2]>, sym_name = "mesh"}> : () -> ()
  "func.func"() <{function_type = (tensor<4xf32>, tensor<i1>, !stablehlo.token) -> (), sym_name = "elementwise"}> ({
  ^bb0(%a: tensor<4xf32>, %p: tensor<i1>, %token: !stablehlo.token):
    %one = "stablehlo.constant"() <{value = dense<1.000000e+00> : tensor<4xf32>}> {note = "kept"} : () -> tensor<4xf32>
    %sum = "stablehlo.add"(%a, %one) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %half = "stablehlo.convert"(%a) : (tensor<4xf32>) -> tensor<4xf16>
    %less = "stablehlo.compare"(%a, %sum) <{compare_type = #stablehlo<comparison_type FLOAT>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %chosen = "stablehlo.select"(%p, %a, %sum) : (tensor<i1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %loose = "stablehlo.select"(%p, %a, %sum) : (tensor<i1>, tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
    %z = "stablehlo.complex"(%a, %sum) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xcomplex<f32>>
    %rough = "stablehlo.reduce_precision"(%a) <{exponent_bits = 5 : i32, mantissa_bits = 10 : i32}> : (tensor<4xf32>) -> tensor<4xf32>
    %pair = "stablehlo.tuple"(%a, %p) : (tensor<4xf32>, tensor<i1>) -> tuple<tensor<4xf32>, tensor<i1>>
    %held:2 = "stablehlo.optimization_barrier"(%a, %p) : (tensor<4xf32>, tensor<i1>) -> (tensor<4xf32>, tensor<i1>)
    %after = "stablehlo.after_all"(%token, %token) : (!stablehlo.token, !stablehlo.token) -> !stablehlo.token
    %called = "stablehlo.custom_call"(%a) <{call_target_name = "my-kernel", has_side_effect = true}> : (tensor<4xf32>) -> tensor<4xf32>
    %top, %where = "chlo.top_k"(%a) <{k = 2 : i64}> : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi32>)
    %two = "chlo.constant"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<2x8x8xf32>, tensor<3x8x4xf32>, tensor<i32>) -> (), sym_name = "matrices"}> ({
  ^bb0(%m: tensor<2x8x8xf32>, %kernel: tensor<3x8x4xf32>, %i: tensor<i32>):
    %part = "stablehlo.slice"(%m) <{limit_indices = array<i64: 1, 8, 5>, start_indices = array<i64: 0, 0, 3>, strides = array<i64: 1, 2, 1>}> : (tensor<2x8x8xf32>) -> tensor<1x4x2xf32>
    %moving = "stablehlo.dynamic_slice"(%m, %i, %i, %i) <{slice_sizes = array<i64: 1, 2, 2>}> : (tensor<2x8x8xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x2xf32>
    %joined = "stablehlo.concatenate"(%m, %m) <{dimension = 0 : i64}> : (tensor<2x8x8xf32>, tensor<2x8x8xf32>) -> tensor<4x8x8xf32>
    %product = "stablehlo.dot_general"(%m, %m) <{dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision HIGHEST>]}> : (tensor<2x8x8xf32>, tensor<2x8x8xf32>) -> tensor<2x8x8xf32>
    %exact = "stablehlo.dot_general"(%m, %m) <{algorithm = #stablehlo.dot_algorithm<lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false>, dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0, 1], rhs_contracting_dimensions = [0, 1]>}> : (tensor<2x8x8xf32>, tensor<2x8x8xf32>) -> tensor<8x8xf32>
    %filtered = "stablehlo.convolution"(%m, %kernel) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1 : i64, padding = dense<[[0, 1]]> : tensor<1x2xi64>, window_reversal = array<i1: true>, window_strides = array<i64: 2>}> : (tensor<2x8x8xf32>, tensor<3x8x4xf32>) -> tensor<2x4x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4xf32>, tensor<4xi32>, tensor<f32>, tensor<i32>) -> (), sym_name = "regions"}> ({
  ^bb0(%a: tensor<4xf32>, %ids: tensor<4xi32>, %zero: tensor<f32>, %n: tensor<i32>):
    %total = "stablehlo.reduce"(%a, %zero) <{dimensions = array<i64: 0>}> ({
    ^bb0(%32: tensor<f32>, %33: tensor<f32>):
      %34 = "stablehlo.add"(%32, %33) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      "stablehlo.return"(%34) : (tensor<f32>) -> ()
    }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %best:2 = "stablehlo.reduce"(%a, %ids, %zero, %n) <{dimensions = array<i64: 0>}> ({
    ^bb0(%x: tensor<f32>, %j: tensor<i32>, %y: tensor<f32>, %k: tensor<i32>):
      "stablehlo.return"(%y, %j) : (tensor<f32>, tensor<i32>) -> ()
    }) : (tensor<4xf32>, tensor<4xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
    %end:2 = "stablehlo.while"(%n, %a) ({
    ^bb0(%i: tensor<i32>, %state: tensor<4xf32>):
      %go = "stablehlo.compare"(%i, %n) <{comparison_direction = #stablehlo<comparison_direction GT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
      "stablehlo.return"(%go) : (tensor<i1>) -> ()
    }, {
    ^bb0(%i: tensor<i32>, %state: tensor<4xf32>):
      "stablehlo.return"(%i, %state) : (tensor<i32>, tensor<4xf32>) -> ()
    }) {note} : (tensor<i32>, tensor<4xf32>) -> (tensor<i32>, tensor<4xf32>)
    %running, %last = "chlo.scan"(%a, %zero) <{dimension = 0 : i64, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%element: tensor<f32>, %sofar: tensor<f32>):
      %next = "stablehlo.add"(%element, %sofar) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      "stablehlo.return"(%next, %next) : (tensor<f32>, tensor<f32>) -> ()
    }) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>, tensor<f32>)
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<8xf32>) -> (), sym_name = "sharded"}> ({
  ^bb0(%a: tensor<8xf32>):
    %pinned = "sdy.sharding_constraint"(%a) <{sharding = #sdy.sharding<@mesh, [{"x"}]>}> : (tensor<8xf32>) -> tensor<8xf32>
    %whole = "sdy.all_gather"(%pinned) <{gathering_axes = #sdy<list_of_axis_ref_lists[{"x"}]>, out_sharding = #sdy.sharding<@mesh, [{}]>}> : (tensor<8xf32>) -> tensor<8xf32>
    %zeros = "sdy.constant"() <{value = dense<0.000000e+00> : tensor<8xf32>}> : () -> tensor<8xf32>
    %mapped = "sdy.manual_computation"(%a) <{in_shardings = #sdy.sharding_per_value<[<@mesh, [{"x", ?}]>]>, manual_axes = #sdy<manual_axes{"x"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>}> ({
    ^bb0(%shard: tensor<2xf32>):
      "sdy.return"(%shard) : (tensor<2xf32>) -> ()
    }) : (tensor<8xf32>) -> tensor<8xf32>
    %named = "sdy.named_computation"(%a) <{name = "f"}> ({
    ^bb0(%inner: tensor<8xf32>):
      "sdy.return"(%inner) : (tensor<8xf32>) -> ()
    }) : (tensor<8xf32>) -> tensor<8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
