// ----- barrier_backward
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {?}]>}) -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {"y"}]>}) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = sdy.propagation_barrier %0 allowed_direction=BACKWARD : tensor<8x8xf32>
    %2 = stablehlo.exponential %1 : tensor<8x8xf32>
    return %2 : tensor<8x8xf32>
  }
}
// ----- barrier_forward
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {?}]>}) -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {"y"}]>}) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = sdy.propagation_barrier %0 allowed_direction=FORWARD : tensor<8x8xf32>
    %2 = stablehlo.exponential %1 : tensor<8x8xf32>
    return %2 : tensor<8x8xf32>
  }
}
// ----- barrier_none
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {?}]>}) -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {"y"}]>}) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = sdy.propagation_barrier %0 allowed_direction=NONE : tensor<8x8xf32>
    %2 = stablehlo.exponential %1 : tensor<8x8xf32>
    return %2 : tensor<8x8xf32>
  }
}
// ----- boundary_argument_returned
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {?}]>}) -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {"y"}]>}) {
    return %arg0 : tensor<8x8xf32>
  }
}
// ----- boundary_not_divisible
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<6x8xf32>) -> tensor<6x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<6x8xf32>
    %1 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {"y"}]> : tensor<6x8xf32>
    %2 = stablehlo.exponential %1 : tensor<6x8xf32>
    return %2 : tensor<6x8xf32>
  }
}
// ----- boundary_nothing_annotated
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- boundary_returned_twice
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32>) -> (tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) {
    %0 = stablehlo.exponential %arg0 : tensor<8xf32>
    return %0, %0 : tensor<8xf32>, tensor<8xf32>
  }
}
// ----- boundary_sub_axis_dropped
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = sdy.sharding_constraint %0 <@mesh, [{"y", "x":(1)2}, {}]> : tensor<8x8xf32>
    return %1 : tensor<8x8xf32>
  }
}
// ----- boundary_unused_argument
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32>) -> tensor<8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8xf32>
    return %0 : tensor<8xf32>
  }
}
// ----- call_annotated_argument
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = call @f0(%arg0) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
  func.func private @f0(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {?}]>}) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- call_annotated_result
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = call @f0(%arg0) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
  func.func private @f0(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {"y"}]>}) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- call_argument_conflict
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) -> tensor<8x8xf32> {
    %0 = call @f0(%arg0) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
  func.func private @f0(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- call_backward
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) {
    %0 = call @f0(%arg0) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
  func.func private @f0(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- call_forward
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<8x8xf32> {
    %0 = call @f0(%arg0) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
  func.func private @f0(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- call_nested
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = call @f2(%arg0) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = call @f2(%arg1) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return %0, %1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @f2(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = call @f1(%arg0) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
  func.func private @f1(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = call @f0(%arg0) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
  func.func private @f0(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- call_sites_are_separate
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}, %arg2: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = call @f0(%arg0) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = call @f0(%arg1) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = call @f0(%arg2) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return %0, %1, %2 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @f0(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- call_unused_argument
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> tensor<8xf32> {
    %0 = call @f(%arg0, %arg1) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
    return %0 : tensor<8xf32>
  }
  func.func private @f(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>) -> tensor<8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8xf32>
    return %0 : tensor<8xf32>
  }
}
// ----- case_backward
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<i32>, %arg1: tensor<8x8xf32>, %arg2: tensor<8x8xf32>) -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) {
    %0 = "stablehlo.case"(%arg0) ({
      %1 = stablehlo.exponential %arg1 : tensor<8x8xf32>
      stablehlo.return %1 : tensor<8x8xf32>
    }, {
      %1 = stablehlo.exponential %arg2 : tensor<8x8xf32>
      stablehlo.return %1 : tensor<8x8xf32>
    }) : (tensor<i32>) -> tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- case_branch_to_branch
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<i32>, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}, %arg2: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = "stablehlo.case"(%arg0) ({
      %1 = stablehlo.exponential %arg1 : tensor<8x8xf32>
      stablehlo.return %1 : tensor<8x8xf32>
    }, {
      %1 = stablehlo.exponential %arg2 : tensor<8x8xf32>
      stablehlo.return %1 : tensor<8x8xf32>
    }) : (tensor<i32>) -> tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- case_conflict
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<i32>, %arg1: tensor<16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}]>}, %arg2: tensor<16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "z"}]>}) -> tensor<16xf32> {
    %0 = "stablehlo.case"(%arg0) ({
      %1 = stablehlo.exponential %arg1 : tensor<16xf32>
      stablehlo.return %1 : tensor<16xf32>
    }, {
      %1 = stablehlo.exponential %arg2 : tensor<16xf32>
      stablehlo.return %1 : tensor<16xf32>
    }) : (tensor<i32>) -> tensor<16xf32>
    return %0 : tensor<16xf32>
  }
}
// ----- case_if
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<i1>, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}, %arg2: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = "stablehlo.if"(%arg0) ({
      %1 = stablehlo.exponential %arg1 : tensor<8x8xf32>
      stablehlo.return %1 : tensor<8x8xf32>
    }, {
      %1 = stablehlo.exponential %arg2 : tensor<8x8xf32>
      stablehlo.return %1 : tensor<8x8xf32>
    }) : (tensor<i1>) -> tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- conflict_axis_order
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}, {}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y", "x"}, {}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<16x16xf32>
    return %0 : tensor<16x16xf32>
  }
}
// ----- conflict_closed_result_stops_sideways
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32>) -> tensor<8xf32> {
    %0 = stablehlo.add %arg0, %arg1 {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{}]>]>} : tensor<8xf32>
    return %0 : tensor<8xf32>
  }
}
// ----- conflict_common_prefix
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}, {}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "z"}, {}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<16x16xf32>
    return %0 : tensor<16x16xf32>
  }
}
// ----- conflict_equal_tensors
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"x"}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<16x16xf32>, tensor<16x16xf32>) -> tensor<16x16xf32>
    return %0 : tensor<16x16xf32>
  }
}
// ----- conflict_first_operand_wins
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"x"}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<16x16xf32>
    return %0 : tensor<16x16xf32>
  }
}
// ----- conflict_free_and_contracting
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {?}]>}, %arg1: tensor<16x32xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}) -> tensor<8x32xf32> {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<8x16xf32>, tensor<16x32xf32>) -> tensor<8x32xf32>
    return %0 : tensor<8x32xf32>
  }
}
// ----- conflict_larger_tensor_wins
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, %arg1: tensor<16x32xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"x"}]>}) -> tensor<8x32xf32> {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<8x16xf32>, tensor<16x32xf32>) -> tensor<8x32xf32>
    return %0 : tensor<8x32xf32>
  }
}
// ----- conflict_more_sharded_wins
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"x", "y"}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<16x16xf32>
    return %0 : tensor<16x16xf32>
  }
}
// ----- conflict_same_dimension
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", ?}, {?}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y", ?}, {?}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<16x16xf32>
    return %0 : tensor<16x16xf32>
  }
}
// ----- conflict_sub_axis_prefix
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x":(1)2, "y"}, {}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<16x16xf32>
    return %0 : tensor<16x16xf32>
  }
}
// ----- conflict_three_operands
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}]>}, %arg1: tensor<16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "z"}]>}, %arg2: tensor<16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}]>}) -> tensor<16xf32> {
    %0 = stablehlo.clamp %arg0, %arg1, %arg2 : tensor<16xf32>
    return %0 : tensor<16xf32>
  }
}
// ----- constant_call
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> (tensor<8xf32>, tensor<8xf32>) {
    %0 = call @table() : () -> tensor<8xf32>
    %1 = stablehlo.add %arg0, %0 : tensor<8xf32>
    %2 = stablehlo.add %arg1, %0 : tensor<8xf32>
    return %1, %2 : tensor<8xf32>, tensor<8xf32>
  }
  func.func private @table() -> tensor<8xf32> {
    %0 = stablehlo.iota dim = 0 : tensor<8xf32>
    return %0 : tensor<8xf32>
  }
}
// ----- constant_expression
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> (tensor<8xf32>, tensor<8xf32>) {
    %0 = stablehlo.iota dim = 0 : tensor<8xf32>
    %1 = stablehlo.exponential %0 : tensor<8xf32>
    %2 = stablehlo.add %arg0, %1 : tensor<8xf32>
    %3 = stablehlo.add %arg1, %1 : tensor<8xf32>
    return %2, %3 : tensor<8xf32>, tensor<8xf32>
  }
}
// ----- constant_is_no_bridge
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<8xf32>
    %0 = stablehlo.add %arg0, %cst : tensor<8xf32>
    %1 = stablehlo.add %arg1, %cst : tensor<8xf32>
    return %0, %1 : tensor<8xf32>, tensor<8xf32>
  }
}
// ----- constant_scalar_broadcast
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32>, %arg2: tensor<f32>) -> (tensor<8xf32>, tensor<8xf32>) {
    %0 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<f32>) -> tensor<8xf32>
    %1 = stablehlo.add %arg0, %0 : tensor<8xf32>
    %2 = stablehlo.add %arg1, %0 : tensor<8xf32>
    return %1, %2 : tensor<8xf32>, tensor<8xf32>
  }
}
// ----- constant_split
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> (tensor<8xf32>, tensor<8xf32>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<8xf32>
    %0 = stablehlo.add %arg0, %cst : tensor<8xf32>
    %1 = stablehlo.add %arg1, %cst : tensor<8xf32>
    return %0, %1 : tensor<8xf32>, tensor<8xf32>
  }
}
// ----- constant_transpose_ends_it
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}, %arg1: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.iota dim = 0 : tensor<8x8xf32>
    %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = stablehlo.add %arg0, %1 : tensor<8x8xf32>
    %3 = stablehlo.add %arg1, %1 : tensor<8x8xf32>
    return %2, %3 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- constraint_both_ways
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {"y"}]> : tensor<8x8xf32>
    %2 = stablehlo.exponential %1 : tensor<8x8xf32>
    return %2 : tensor<8x8xf32>
  }
}
// ----- constraint_chain
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = stablehlo.abs %0 : tensor<8x8xf32>
    %2 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {}]> : tensor<8x8xf32>
    %3 = sdy.sharding_constraint %2 <@mesh, [{}, {"y"}]> : tensor<8x8xf32>
    %4 = stablehlo.sine %0 : tensor<8x8xf32>
    return %1, %3, %4 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- constraint_closed_is_copied
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {"z"}]>}) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = stablehlo.add %0, %arg1 : tensor<8x8xf32>
    %2 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {}]> : tensor<8x8xf32>
    return %1, %2 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- constraint_on_annotated
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) -> tensor<8x8xf32> {
    %0 = sdy.sharding_constraint %arg0 <@mesh, [{"x"}, {}]> : tensor<8x8xf32>
    %1 = stablehlo.exponential %0 : tensor<8x8xf32>
    return %1 : tensor<8x8xf32>
  }
}
// ----- constraint_on_loop_result
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8x8xf32>
    cond {
      %c_1 = stablehlo.constant dense<4> : tensor<i32>
      %3 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %3 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      %4 = stablehlo.exponential %iterArg_0 : tensor<8x8xf32>
      stablehlo.return %3, %4 : tensor<i32>, tensor<8x8xf32>
    }
    %1 = stablehlo.exponential %0#1 : tensor<8x8xf32>
    %2 = sdy.sharding_constraint %0#1 <@mesh, [{"x"}, {}]> : tensor<8x8xf32>
    return %1, %2 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- constraint_open_is_not_copied
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {"z"}]>}) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = stablehlo.add %0, %arg1 : tensor<8x8xf32>
    %2 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %1, %2 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- constraint_reshard_is_a_wall
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = sdy.reshard %0 <@mesh, [{"x"}, {"y"}]> : tensor<8x8xf32>
    %2 = stablehlo.exponential %1 : tensor<8x8xf32>
    return %2 : tensor<8x8xf32>
  }
}
// ----- constraint_two_that_differ
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = stablehlo.add %0, %arg1 : tensor<8x8xf32>
    %2 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {}]> : tensor<8x8xf32>
    %3 = sdy.sharding_constraint %0 <@mesh, [{}, {"y"}]> : tensor<8x8xf32>
    return %1, %2, %3 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- constraint_unused_closed
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {}]> : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- constraint_unused_open
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- dead_chain
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32>) -> tensor<8xf32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<8xf32>
    %1 = stablehlo.exponential %0 : tensor<8xf32>
    %2 = stablehlo.exponential %arg1 : tensor<8xf32>
    return %2 : tensor<8xf32>
  }
}
// ----- dead_op
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32>) -> tensor<8xf32> {
    %0 = stablehlo.add %arg0, %arg1 : tensor<8xf32>
    %1 = stablehlo.exponential %arg1 : tensor<8xf32>
    return %1 : tensor<8xf32>
  }
}
// ----- group_annotations_differ
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> (tensor<8xf32>, tensor<8xf32>) {
    sdy.sharding_group %arg0 group_id=0 : tensor<8xf32>
    sdy.sharding_group %arg1 group_id=0 : tensor<8xf32>
    %0 = stablehlo.exponential %arg0 : tensor<8xf32>
    %1 = stablehlo.exponential %arg1 : tensor<8xf32>
    return %0, %1 : tensor<8xf32>, tensor<8xf32>
  }
}
// ----- group_constant
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<8x8xf32>
    sdy.sharding_group %arg0 group_id=0 : tensor<8x8xf32>
    sdy.sharding_group %cst group_id=0 : tensor<8x8xf32>
    return %arg0, %cst : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- group_sources_differ
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> (tensor<8xf32>, tensor<8xf32>) {
    %0 = stablehlo.exponential %arg0 : tensor<8xf32>
    %1 = stablehlo.exponential %arg1 : tensor<8xf32>
    sdy.sharding_group %0 group_id=0 : tensor<8xf32>
    sdy.sharding_group %1 group_id=0 : tensor<8xf32>
    return %0, %1 : tensor<8xf32>, tensor<8xf32>
  }
}
// ----- group_transitive
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32>, %arg2: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
    sdy.sharding_group %arg0 group_id=3 : tensor<8xf32>
    sdy.sharding_group %arg1 group_id=3 : tensor<8xf32>
    sdy.sharding_group %arg1 group_id=7 : tensor<8xf32>
    sdy.sharding_group %arg2 group_id=7 : tensor<8xf32>
    %0 = stablehlo.exponential %arg0 : tensor<8xf32>
    %1 = stablehlo.exponential %arg1 : tensor<8xf32>
    %2 = stablehlo.exponential %arg1 : tensor<8xf32>
    %3 = stablehlo.exponential %arg2 : tensor<8xf32>
    return %0, %1, %2, %3 : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
  }
}
// ----- group_unrelated_values
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}, %arg1: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = stablehlo.exponential %arg1 : tensor<8x8xf32>
    sdy.sharding_group %0 group_id=0 : tensor<8x8xf32>
    sdy.sharding_group %1 group_id=0 : tensor<8x8xf32>
    return %0, %1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- manual_all_axes
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32>) -> tensor<16x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}, {"y"}]>] out_shardings=[<@mesh, [{"x"}, {"y"}]>] manual_axes={"x", "y", "z"} (%arg1: tensor<4x4xf32>) {
      %3 = stablehlo.exponential %arg1 : tensor<4x4xf32>
      sdy.return %3 : tensor<4x4xf32>
    } : (tensor<16x8xf32>) -> tensor<16x8xf32>
    %2 = stablehlo.exponential %1 : tensor<16x8xf32>
    return %2 : tensor<16x8xf32>
  }
}
// ----- manual_all_gather
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<16x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}, {?}]>] out_shardings=[<@mesh, [{?}, {?}]>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      %3 = "stablehlo.all_gather"(%arg1) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]]> : tensor<4x4xi64>, use_global_device_ids}> : (tensor<4x8xf32>) -> tensor<16x8xf32>
      sdy.return %3 : tensor<16x8xf32>
    } : (tensor<16x8xf32>) -> tensor<16x8xf32>
    %2 = stablehlo.exponential %1 : tensor<16x8xf32>
    return %2 : tensor<16x8xf32>
  }
}
// ----- manual_all_reduce
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<4x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}, {?}]>] out_shardings=[<@mesh, [{?}, {?}]>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      %3 = "stablehlo.all_reduce"(%arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]]> : tensor<4x4xi64>, use_global_device_ids}> ({
      ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
        %4 = stablehlo.add %arg2, %arg3 : tensor<f32>
        stablehlo.return %4 : tensor<f32>
      }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
      sdy.return %3 : tensor<4x8xf32>
    } : (tensor<16x8xf32>) -> tensor<4x8xf32>
    %2 = stablehlo.exponential %1 : tensor<4x8xf32>
    return %2 : tensor<4x8xf32>
  }
}
// ----- manual_all_to_all
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<16x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}, {?}]>] out_shardings=[<@mesh, [{"x"}, {?}]>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      %3 = "stablehlo.all_to_all"(%arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, concat_dimension = 0 : i64, replica_groups = dense<[[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]]> : tensor<4x4xi64>, split_count = 4 : i64, split_dimension = 0 : i64}> : (tensor<4x8xf32>) -> tensor<4x8xf32>
      sdy.return %3 : tensor<4x8xf32>
    } : (tensor<16x8xf32>) -> tensor<16x8xf32>
    %2 = stablehlo.exponential %1 : tensor<16x8xf32>
    return %2 : tensor<16x8xf32>
  }
}
// ----- manual_closed
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<16x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}, {}]>] out_shardings=[<@mesh, [{"x"}, {}]>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      %3 = stablehlo.exponential %arg1 : tensor<4x8xf32>
      sdy.return %3 : tensor<4x8xf32>
    } : (tensor<16x8xf32>) -> tensor<16x8xf32>
    %2 = stablehlo.exponential %1 : tensor<16x8xf32>
    return %2 : tensor<16x8xf32>
  }
}
// ----- manual_collective_permute
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<16x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}, {?}]>] out_shardings=[<@mesh, [{"x"}, {?}]>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      %3 = "stablehlo.collective_permute"(%arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 4], [1, 5], [2, 6], [3, 7], [4, 8], [5, 9], [6, 10], [7, 11], [8, 12], [9, 13], [10, 14], [11, 15], [12, 0], [13, 1], [14, 2], [15, 3]]> : tensor<16x2xi64>}> : (tensor<4x8xf32>) -> tensor<4x8xf32>
      sdy.return %3 : tensor<4x8xf32>
    } : (tensor<16x8xf32>) -> tensor<16x8xf32>
    %2 = stablehlo.exponential %1 : tensor<16x8xf32>
    return %2 : tensor<16x8xf32>
  }
}
// ----- manual_constraint_inside
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32>) -> tensor<16x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}, {?}]>] out_shardings=[<@mesh, [{"x"}, {?}]>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      %3 = sdy.sharding_constraint %arg1 <@mesh, [{?}, {"z"}]> : tensor<4x8xf32>
      sdy.return %3 : tensor<4x8xf32>
    } : (tensor<16x8xf32>) -> tensor<16x8xf32>
    %2 = stablehlo.exponential %1 : tensor<16x8xf32>
    return %2 : tensor<16x8xf32>
  }
}
// ----- manual_free_axis_backward
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32>) -> (tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}, {?}]>] out_shardings=[<@mesh, [{"x"}, {?}]>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      %3 = stablehlo.exponential %arg1 : tensor<4x8xf32>
      sdy.return %3 : tensor<4x8xf32>
    } : (tensor<16x8xf32>) -> tensor<16x8xf32>
    %2 = stablehlo.exponential %1 : tensor<16x8xf32>
    return %2 : tensor<16x8xf32>
  }
}
// ----- manual_free_axis_enters
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<16x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}, {?}]>] out_shardings=[<@mesh, [{"x"}, {?}]>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      %3 = stablehlo.exponential %arg1 : tensor<4x8xf32>
      sdy.return %3 : tensor<4x8xf32>
    } : (tensor<16x8xf32>) -> tensor<16x8xf32>
    %2 = stablehlo.exponential %1 : tensor<16x8xf32>
    return %2 : tensor<16x8xf32>
  }
}
// ----- manual_free_axis_same_dimension
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}, {}]>}) -> tensor<16x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x", ?}, {?}]>] out_shardings=[<@mesh, [{"x", ?}, {?}]>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      %3 = stablehlo.exponential %arg1 : tensor<4x8xf32>
      sdy.return %3 : tensor<4x8xf32>
    } : (tensor<16x8xf32>) -> tensor<16x8xf32>
    %2 = stablehlo.exponential %1 : tensor<16x8xf32>
    return %2 : tensor<16x8xf32>
  }
}
// ----- manual_nested
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y", "z"}]>}) -> tensor<16x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}, {?}]>] out_shardings=[<@mesh, [{"x"}, {?}]>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      %3 = sdy.manual_computation(%arg1) in_shardings=[<@mesh, [{?}, {"y", ?}]>] out_shardings=[<@mesh, [{?}, {"y", ?}]>] manual_axes={"y"} (%arg2: tensor<4x4xf32>) {
        %4 = stablehlo.exponential %arg2 : tensor<4x4xf32>
        sdy.return %4 : tensor<4x4xf32>
      } : (tensor<4x8xf32>) -> tensor<4x8xf32>
      sdy.return %3 : tensor<4x8xf32>
    } : (tensor<16x8xf32>) -> tensor<16x8xf32>
    %2 = stablehlo.exponential %1 : tensor<16x8xf32>
    return %2 : tensor<16x8xf32>
  }
}
// ----- manual_reduce_scatter
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<4x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}, {?}]>] out_shardings=[<@mesh, [{"x"}, {?}]>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      %3 = "stablehlo.reduce_scatter"(%arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]]> : tensor<4x4xi64>, scatter_dimension = 0 : i64, use_global_device_ids}> ({
      ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
        %4 = stablehlo.add %arg2, %arg3 : tensor<f32>
        stablehlo.return %4 : tensor<f32>
      }) : (tensor<4x8xf32>) -> tensor<1x8xf32>
      sdy.return %3 : tensor<1x8xf32>
    } : (tensor<16x8xf32>) -> tensor<4x8xf32>
    %2 = stablehlo.exponential %1 : tensor<4x8xf32>
    return %2 : tensor<4x8xf32>
  }
}
// ----- manual_unused_axis_is_replicated
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<16x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x8xf32>
    %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}, {?}]>] out_shardings=[<@mesh, [{"x"}, {?}]>] manual_axes={"x", "y"} (%arg1: tensor<4x8xf32>) {
      %3 = stablehlo.exponential %arg1 : tensor<4x8xf32>
      sdy.return %3 : tensor<4x8xf32>
    } : (tensor<16x8xf32>) -> tensor<16x8xf32>
    %2 = stablehlo.exponential %1 : tensor<16x8xf32>
    return %2 : tensor<16x8xf32>
  }
}
// ----- mesh_device_order
module {
  sdy.mesh @mesh = <["x"=4], device_ids=[3, 2, 1, 0]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) -> tensor<8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8xf32>
    return %0 : tensor<8xf32>
  }
}
// ----- mesh_empty_yields
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  sdy.mesh @empty = <[]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@empty, [{?}, {?}]>}, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = stablehlo.exponential %arg1 : tensor<8x8xf32>
    %2 = stablehlo.add %0, %1 : tensor<8x8xf32>
    return %2 : tensor<8x8xf32>
  }
}
// ----- mesh_equal_under_two_names
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  sdy.mesh @other = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {?}]>}, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@other, [{?}, {"y"}]>}) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = stablehlo.exponential %arg1 : tensor<8x8xf32>
    %2 = stablehlo.add %0, %1 : tensor<8x8xf32>
    return %2 : tensor<8x8xf32>
  }
}
// ----- mesh_inline
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<mesh<["x"=4, "y"=2, "z"=2]>, [{"x"}, {"y"}]>}) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- mesh_size_one_axis
module {
  sdy.mesh @mesh = <["u"=1, "x"=4]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"u", "x"}, {}]>}) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- mesh_two_do_not_mix
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  sdy.mesh @other = <["w"=16]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {?}]>}, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@other, [{?}, {"w"}]>}) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = stablehlo.exponential %arg1 : tensor<8x8xf32>
    %2 = stablehlo.add %0, %1 : tensor<8x8xf32>
    return %2 : tensor<8x8xf32>
  }
}
// ----- open_closed_stays
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}, {"z"}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- open_grows
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", ?}, {?}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}, {"z"}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- open_one_dimension
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {?}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- open_sub_axis_grows
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x":(1)2, ?}, {?}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- order_two_ends_of_a_chain
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) -> (tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) {
    %0 = stablehlo.abs %arg0 : tensor<8xf32>
    %1 = stablehlo.sine %0 : tensor<8xf32>
    %2 = stablehlo.tanh %1 : tensor<8xf32>
    return %2 : tensor<8xf32>
  }
}
// ----- order_x_first
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32>, %arg1: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg2: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> (tensor<8xf32>, tensor<8xf32>) {
    %0 = stablehlo.add %arg0, %arg1 : tensor<8xf32>
    %1 = stablehlo.add %arg0, %arg2 : tensor<8xf32>
    return %0, %1 : tensor<8xf32>, tensor<8xf32>
  }
}
// ----- order_y_first
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32>, %arg1: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg2: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> (tensor<8xf32>, tensor<8xf32>) {
    %0 = stablehlo.add %arg0, %arg2 : tensor<8xf32>
    %1 = stablehlo.add %arg0, %arg1 : tensor<8xf32>
    return %1, %0 : tensor<8xf32>, tensor<8xf32>
  }
}
// ----- priority_default_is_zero
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}p1, {}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- priority_equal
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}p1, {}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}p1, {}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- priority_fills_the_rest
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}p1, {"z"}p1]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {?}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- priority_for_each_dimension
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}p0, {"y"}p2]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}p1, {"z"}p1]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- priority_lower_number_wins
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}p1, {}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}p0, {}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- priority_on_constraint
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}p2]>}) -> tensor<16xf32> {
    %0 = stablehlo.abs %arg0 : tensor<16xf32>
    %1 = stablehlo.sine %0 : tensor<16xf32>
    %2 = sdy.sharding_constraint %1 <@mesh, [{"y", ?}p1]> : tensor<16xf32>
    %3 = stablehlo.exponential %2 : tensor<16xf32>
    return %3 : tensor<16xf32>
  }
}
// ----- priority_on_result
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}p1]>}) -> (tensor<16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) {
    %0 = stablehlo.abs %arg0 : tensor<16xf32>
    %1 = stablehlo.sine %0 : tensor<16xf32>
    return %1 : tensor<16xf32>
  }
}
// ----- priority_reserves_axis
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", ?}p1, {?}]>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {"x"}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- replicated_blocks
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {?}], replicated={"x"}>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- replicated_cuts_suffix
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {?}], replicated={"y"}>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y", "z"}, {}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- replicated_sub_axis
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {?}], replicated={"x":(2)2}>}, %arg1: tensor<16x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}) -> tensor<16x16xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<16x16xf32>
    %1 = stablehlo.exponential %arg1 : tensor<16x16xf32>
    %2 = stablehlo.add %0, %1 : tensor<16x16xf32>
    return %2 : tensor<16x16xf32>
  }
}
// ----- reshape_backward
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<32xf32>) -> (tensor<4x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) {
    %0 = stablehlo.exponential %arg0 : tensor<32xf32>
    %1 = stablehlo.reshape %0 : (tensor<32xf32>) -> tensor<4x8xf32>
    return %1 : tensor<4x8xf32>
  }
}
// ----- reshape_kept_dimension_between
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<4x2x6x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}, {"y"}, {"z"}]>}) -> tensor<8x6x2x4xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<4x2x6x8xf32>) -> tensor<8x6x2x4xf32>
    %1 = stablehlo.exponential %0 : tensor<8x6x2x4xf32>
    return %1 : tensor<8x6x2x4xf32>
  }
}
// ----- reshape_merge
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<4x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<32xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<4x8xf32>) -> tensor<32xf32>
    %1 = stablehlo.exponential %0 : tensor<32xf32>
    return %1 : tensor<32xf32>
  }
}
// ----- reshape_merge_major_not_full
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<64xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<8x8xf32>) -> tensor<64xf32>
    %1 = stablehlo.exponential %0 : tensor<64xf32>
    return %1 : tensor<64xf32>
  }
}
// ----- reshape_merge_minor_only
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<4x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}) -> tensor<32xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<4x8xf32>) -> tensor<32xf32>
    %1 = stablehlo.exponential %0 : tensor<32xf32>
    return %1 : tensor<32xf32>
  }
}
// ----- reshape_no_common_factor
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<3x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"x"}]>}) -> tensor<8x3xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<3x8xf32>) -> tensor<8x3xf32>
    %1 = stablehlo.exponential %0 : tensor<8x3xf32>
    return %1 : tensor<8x3xf32>
  }
}
// ----- reshape_overflow
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<24xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}]>}) -> tensor<6x4xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<24xf32>) -> tensor<6x4xf32>
    %1 = stablehlo.exponential %0 : tensor<6x4xf32>
    return %1 : tensor<6x4xf32>
  }
}
// ----- reshape_partial_common_factor
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<12x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}) -> tensor<6x8xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<12x4xf32>) -> tensor<6x8xf32>
    %1 = stablehlo.exponential %0 : tensor<6x8xf32>
    return %1 : tensor<6x8xf32>
  }
}
// ----- reshape_round_trip
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<32xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) -> tensor<32xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<32xf32>) -> tensor<2x16xf32>
    %1 = stablehlo.exponential %0 : tensor<2x16xf32>
    %2 = stablehlo.reshape %1 : (tensor<2x16xf32>) -> tensor<32xf32>
    return %2 : tensor<32xf32>
  }
}
// ----- reshape_split
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<32xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}]>}) -> tensor<4x8xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<32xf32>) -> tensor<4x8xf32>
    %1 = stablehlo.exponential %0 : tensor<4x8xf32>
    return %1 : tensor<4x8xf32>
  }
}
// ----- reshape_split_and_merge
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}, {}]>}) -> tensor<2x16xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<8x4xf32>) -> tensor<2x16xf32>
    %1 = stablehlo.exponential %0 : tensor<2x16xf32>
    return %1 : tensor<2x16xf32>
  }
}
// ----- reshape_split_into_sub_axes
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<32xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) -> tensor<2x16xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<32xf32>) -> tensor<2x16xf32>
    %1 = stablehlo.exponential %0 : tensor<2x16xf32>
    return %1 : tensor<2x16xf32>
  }
}
// ----- reshape_split_major_only
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<64xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) -> tensor<8x8xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<64xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.exponential %0 : tensor<8x8xf32>
    return %1 : tensor<8x8xf32>
  }
}
// ----- reshape_sub_axes_rejoin
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<2x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x":(1)2}, {"x":(2)2}]>}) -> tensor<32xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<2x16xf32>) -> tensor<32xf32>
    %1 = stablehlo.exponential %0 : tensor<32xf32>
    return %1 : tensor<32xf32>
  }
}
// ----- reshape_unit_dimensions
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x1x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}, {"y"}]>}) -> tensor<1x8x16x1xf32> {
    %0 = stablehlo.reshape %arg0 : (tensor<8x1x16xf32>) -> tensor<1x8x16x1xf32>
    %1 = stablehlo.exponential %0 : tensor<1x8x16x1xf32>
    return %1 : tensor<1x8x16x1xf32>
  }
}
// ----- stage_broadcast_backward_first
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"x"}]>}, %arg2: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<8xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.dot_general %arg2, %arg1, contracting_dims = [1] x [0] : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = stablehlo.add %0, %1 : tensor<8x8xf32>
    return %2 : tensor<8x8xf32>
  }
}
// ----- stage_broadcast_rewritten_by_xla
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}, %arg2: tensor<8x1xf32>) -> tensor<8x1xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
    %1 = stablehlo.exponential %0 : tensor<8x1xf32>
    %2 = stablehlo.dot_general %arg1, %arg2, contracting_dims = [1] x [0] : (tensor<8x8xf32>, tensor<8x1xf32>) -> tensor<8x1xf32>
    %3 = stablehlo.add %1, %2 : tensor<8x1xf32>
    return %3 : tensor<8x1xf32>
  }
}
// ----- stage_dynamic_slice_forward_first
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"x"}]>}, %arg1: tensor<i32>, %arg2: tensor<8x8xf32>, %arg3: tensor<4x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}) -> tensor<4x8xf32> {
    %0 = stablehlo.dot_general %arg2, %arg0, contracting_dims = [1] x [0] : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.dynamic_slice %0, %arg1, %arg1, sizes = [4, 8] : (tensor<8x8xf32>, tensor<i32>, tensor<i32>) -> tensor<4x8xf32>
    %2 = stablehlo.add %1, %arg3 : tensor<4x8xf32>
    return %2 : tensor<4x8xf32>
  }
}
// ----- stage_elementwise_before_dot
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, %arg1: tensor<8x8xf32>, %arg2: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}]>}) -> tensor<8x8xf32> {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.add %0, %arg2 : tensor<8x8xf32>
    return %1 : tensor<8x8xf32>
  }
}
// ----- stage_free_before_contracting
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}, %arg2: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}) {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.dot_general %arg2, %arg0, contracting_dims = [1] x [0] : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
    return %0, %1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- stage_single_use_first
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> (tensor<8xf32>, tensor<8xf32>) {
    %0 = stablehlo.exponential %arg0 : tensor<8xf32>
    %1 = stablehlo.exponential %arg1 : tensor<8xf32>
    %2 = stablehlo.add %0, %1 : tensor<8xf32>
    %3 = stablehlo.abs %arg0 : tensor<8xf32>
    return %2, %3 : tensor<8xf32>, tensor<8xf32>
  }
}
// ----- unreduced_does_not_spread
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}, %arg1: tensor<16x4xf32>) -> tensor<8x4xf32> {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<8x16xf32>, tensor<16x4xf32>) -> tensor<8x4xf32>
    %1 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {}], unreduced={"y"}> : tensor<8x4xf32>
    %2 = sdy.sharding_constraint %1 <@mesh, [{"x"}, {}]> : tensor<8x4xf32>
    %3 = stablehlo.exponential %2 : tensor<8x4xf32>
    return %3 : tensor<8x4xf32>
  }
}
// ----- while_backward
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8x8xf32>
    cond {
      %c_1 = stablehlo.constant dense<4> : tensor<i32>
      %1 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %1 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      %2 = stablehlo.exponential %iterArg_0 : tensor<8x8xf32>
      stablehlo.return %1, %2 : tensor<i32>, tensor<8x8xf32>
    }
    return %0#1 : tensor<8x8xf32>
  }
}
// ----- while_captured
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<8x8xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8x8xf32>
    cond {
      %c_1 = stablehlo.constant dense<4> : tensor<i32>
      %1 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %1 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      %2 = stablehlo.add %iterArg_0, %arg1 : tensor<8x8xf32>
      stablehlo.return %1, %2 : tensor<i32>, tensor<8x8xf32>
    }
    return %0#1 : tensor<8x8xf32>
  }
}
// ----- while_conflict
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) -> tensor<8xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8xf32>
    cond {
      %c_1 = stablehlo.constant dense<4> : tensor<i32>
      %1 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %1 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      %2 = stablehlo.exponential %iterArg_0 : tensor<8xf32>
      %3 = sdy.sharding_constraint %2 <@mesh, [{"y"}]> : tensor<8xf32>
      stablehlo.return %1, %3 : tensor<i32>, tensor<8xf32>
    }
    return %0#1 : tensor<8xf32>
  }
}
// ----- while_forward
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<8x8xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8x8xf32>
    cond {
      %c_1 = stablehlo.constant dense<4> : tensor<i32>
      %1 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %1 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      %2 = stablehlo.exponential %iterArg_0 : tensor<8x8xf32>
      stablehlo.return %1, %2 : tensor<i32>, tensor<8x8xf32>
    }
    return %0#1 : tensor<8x8xf32>
  }
}
// ----- while_from_body
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8x8xf32>
    cond {
      %c_1 = stablehlo.constant dense<4> : tensor<i32>
      %1 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %1 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      %2 = stablehlo.exponential %iterArg_0 : tensor<8x8xf32>
      %3 = sdy.sharding_constraint %2 <@mesh, [{"x"}, {"y"}]> : tensor<8x8xf32>
      stablehlo.return %1, %3 : tensor<i32>, tensor<8x8xf32>
    }
    return %0#1 : tensor<8x8xf32>
  }
}
// ----- while_nested
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}) -> tensor<8x8xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8x8xf32>
    cond {
      %c_1 = stablehlo.constant dense<4> : tensor<i32>
      %1 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %1 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      %c_2 = stablehlo.constant dense<0> : tensor<i32>
      %2:2 = stablehlo.while(%iterArg_3 = %c_2, %iterArg_4 = %iterArg_0) : tensor<i32>, tensor<8x8xf32>
      cond {
        %c_5 = stablehlo.constant dense<4> : tensor<i32>
        %3 = stablehlo.compare LT, %iterArg_3, %c_5 : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %3 : tensor<i1>
      } do {
        %c_5 = stablehlo.constant dense<1> : tensor<i32>
        %3 = stablehlo.add %iterArg_3, %c_5 : tensor<i32>
        %4 = stablehlo.exponential %iterArg_4 : tensor<8x8xf32>
        stablehlo.return %3, %4 : tensor<i32>, tensor<8x8xf32>
      }
      stablehlo.return %1, %2#1 : tensor<i32>, tensor<8x8xf32>
    }
    return %0#1 : tensor<8x8xf32>
  }
}
// ----- while_rotating
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32>, %arg2: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:4 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0, %iterArg_1 = %arg1, %iterArg_2 = %arg2) : tensor<i32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
    cond {
      %c_3 = stablehlo.constant dense<4> : tensor<i32>
      %1 = stablehlo.compare LT, %iterArg, %c_3 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %c_3 = stablehlo.constant dense<1> : tensor<i32>
      %1 = stablehlo.add %iterArg, %c_3 : tensor<i32>
      stablehlo.return %1, %iterArg_2, %iterArg_0, %iterArg_1 : tensor<i32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
    }
    return %0#1, %0#2, %0#3 : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
  }
}
// ----- while_transposing
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {?}]>}) -> tensor<8x8xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8x8xf32>
    cond {
      %c_1 = stablehlo.constant dense<4> : tensor<i32>
      %1 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %1 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      %2 = stablehlo.transpose %iterArg_0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
      stablehlo.return %1, %2 : tensor<i32>, tensor<8x8xf32>
    }
    return %0#1 : tensor<8x8xf32>
  }
}
// ----- while_unused_result
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}]>}) -> tensor<8xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:3 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0, %iterArg_1 = %arg1) : tensor<i32>, tensor<8xf32>, tensor<8xf32>
    cond {
      %c_2 = stablehlo.constant dense<4> : tensor<i32>
      %1 = stablehlo.compare LT, %iterArg, %c_2 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %c_2 = stablehlo.constant dense<1> : tensor<i32>
      %1 = stablehlo.add %iterArg, %c_2 : tensor<i32>
      %2 = stablehlo.exponential %iterArg_0 : tensor<8xf32>
      %3 = stablehlo.exponential %iterArg_1 : tensor<8xf32>
      stablehlo.return %1, %2, %3 : tensor<i32>, tensor<8xf32>, tensor<8xf32>
    }
    return %0#1 : tensor<8xf32>
  }
}
// ----- seed_071
module {
  sdy.mesh @mesh = <["x"=2, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<32x12xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {"y"}]>}, %arg1: tensor<8x8xf32>) -> (tensor<12x12xf32>, tensor<3x3x32x12xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {"z", ?}, {}]>}, tensor<8x4x12xf32>) {
    %0 = stablehlo.tanh %arg0 : tensor<32x12xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%arg1 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x8xf32>, tensor<f32>) -> tensor<f32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<f32>) -> tensor<32x12xf32>
    %3 = stablehlo.negate %2 : tensor<32x12xf32>
    sdy.sharding_group %0 group_id=1 : tensor<32x12xf32>
    sdy.sharding_group %3 group_id=1 : tensor<32x12xf32>
    %4 = stablehlo.add %arg0, %3 : tensor<32x12xf32>
    %5 = stablehlo.dot_general %0, %4, contracting_dims = [0] x [0] : (tensor<32x12xf32>, tensor<32x12xf32>) -> tensor<12x12xf32>
    %6 = stablehlo.reshape %4 : (tensor<32x12xf32>) -> tensor<32x3x4xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_0) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<32x3x4xf32>, tensor<f32>) -> tensor<f32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [] : (tensor<f32>) -> tensor<12x12xf32>
    %9 = call @f13(%5, %8) : (tensor<12x12xf32>, tensor<12x12xf32>) -> tensor<12x12xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %10 = stablehlo.reduce(%4 init: %cst_1) applies stablehlo.add across dimensions = [0] : (tensor<32x12xf32>, tensor<f32>) -> tensor<12xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [0] : (tensor<12xf32>) -> tensor<12x12xf32>
    %12 = stablehlo.maximum %9, %11 : tensor<12x12xf32>
    %13 = stablehlo.reshape %12 : (tensor<12x12xf32>) -> tensor<3x4x12xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %14 = stablehlo.reduce(%6 init: %cst_2) applies stablehlo.add across dimensions = [0] : (tensor<32x3x4xf32>, tensor<f32>) -> tensor<3x4xf32>
    %15 = stablehlo.broadcast_in_dim %14, dims = [0, 1] : (tensor<3x4xf32>) -> tensor<3x4x12xf32>
    %16 = stablehlo.add %15, %13 : tensor<3x4x12xf32>
    %17 = call @f45(%16, %13) : (tensor<3x4x12xf32>, tensor<3x4x12xf32>) -> tensor<3x4x12xf32>
    %18 = stablehlo.dot_general %12, %16, contracting_dims = [0] x [2] : (tensor<12x12xf32>, tensor<3x4x12xf32>) -> tensor<12x3x4xf32>
    %19 = stablehlo.dot_general %13, %6, contracting_dims = [1] x [2] : (tensor<3x4x12xf32>, tensor<32x3x4xf32>) -> tensor<3x12x32x3xf32>
    %20 = stablehlo.transpose %9, dims = [1, 0] : (tensor<12x12xf32>) -> tensor<12x12xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %21 = stablehlo.reduce(%18 init: %cst_3) applies stablehlo.add across dimensions = [2] : (tensor<12x3x4xf32>, tensor<f32>) -> tensor<12x3xf32>
    %22 = stablehlo.broadcast_in_dim %21, dims = [1, 3] : (tensor<12x3xf32>) -> tensor<3x12x32x3xf32>
    %23 = stablehlo.add %19, %22 : tensor<3x12x32x3xf32>
    %24 = stablehlo.transpose %23, dims = [3, 0, 2, 1] : (tensor<3x12x32x3xf32>) -> tensor<3x3x32x12xf32>
    %25 = stablehlo.add %13, %17 : tensor<3x4x12xf32>
    %26 = stablehlo.iota dim = 0 : tensor<8x1xi32>
    %27 = "stablehlo.gather"(%25, %26) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4, 12>}> : (tensor<3x4x12xf32>, tensor<8x1xi32>) -> tensor<8x4x12xf32>
    return %20, %24, %27 : tensor<12x12xf32>, tensor<3x3x32x12xf32>, tensor<8x4x12xf32>
  }
  func.func private @f45(%arg0: tensor<3x4x12xf32>, %arg1: tensor<3x4x12xf32>) -> tensor<3x4x12xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reduce(%arg1 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<3x4x12xf32>, tensor<f32>) -> tensor<3x4xf32>
    %1 = stablehlo.exponential %arg0 : tensor<3x4x12xf32>
    %2 = stablehlo.multiply %0, %0 : tensor<3x4xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<3x4xf32>) -> tensor<3x4x12xf32>
    return %3 : tensor<3x4x12xf32>
  }
  func.func private @f13(%arg0: tensor<12x12xf32>, %arg1: tensor<12x12xf32>) -> tensor<12x12xf32> {
    %0 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<12x12xf32>) -> tensor<12x12xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<12x12xf32>, tensor<f32>) -> tensor<12xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<12xf32>) -> tensor<12x12xf32>
    return %2 : tensor<12x12xf32>
  }
}
// ----- uses_argument_in_main
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.negate %arg0 : tensor<8x8xf32>
    %2 = stablehlo.add %0, %1 : tensor<8x8xf32>
    %3 = sdy.sharding_constraint %arg0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %2, %3 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_argument_in_nested
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32>, %arg2: tensor<8x8xf32>, %arg3: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %1:2 = call @g(%arg1) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %2:2 = call @g(%arg2) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %3:2 = call @f(%arg3) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1, %3#0, %3#1 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @g(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @f(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.negate %arg0 : tensor<8x8xf32>
    %2 = stablehlo.add %0, %1 : tensor<8x8xf32>
    %3 = sdy.sharding_constraint %arg0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %2, %3 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_barrier_in_main
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.optimization_barrier %arg0 : tensor<8x8xf32>
    %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = stablehlo.negate %0 : tensor<8x8xf32>
    %3 = stablehlo.add %1, %2 : tensor<8x8xf32>
    %4 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %3, %4 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_barrier_in_nested
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32>, %arg2: tensor<8x8xf32>, %arg3: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %1:2 = call @g(%arg1) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %2:2 = call @g(%arg2) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %3:2 = call @f(%arg3) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1, %3#0, %3#1 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @g(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @f(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.optimization_barrier %arg0 : tensor<8x8xf32>
    %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = stablehlo.negate %0 : tensor<8x8xf32>
    %3 = stablehlo.add %1, %2 : tensor<8x8xf32>
    %4 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %3, %4 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_call_in_main
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = call @id(%arg0) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = stablehlo.negate %0 : tensor<8x8xf32>
    %3 = stablehlo.add %1, %2 : tensor<8x8xf32>
    %4 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %3, %4 : tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @id(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- uses_call_in_nested
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32>, %arg2: tensor<8x8xf32>, %arg3: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %1:2 = call @g(%arg1) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %2:2 = call @g(%arg2) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %3:2 = call @f(%arg3) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1, %3#0, %3#1 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @g(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @f(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = call @id(%arg0) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = stablehlo.negate %0 : tensor<8x8xf32>
    %3 = stablehlo.add %1, %2 : tensor<8x8xf32>
    %4 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %3, %4 : tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @id(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
}
// ----- uses_captured_in_main
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %0) : tensor<i32>, tensor<8x8xf32>
    cond {
      %c_1 = stablehlo.constant dense<4> : tensor<i32>
      %3 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %3 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      %4 = stablehlo.transpose %0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
      %5 = stablehlo.add %4, %iterArg_0 : tensor<8x8xf32>
      stablehlo.return %3, %5 : tensor<i32>, tensor<8x8xf32>
    }
    %2 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %1#1, %2 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_captured_in_nested
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32>, %arg2: tensor<8x8xf32>, %arg3: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %1:2 = call @g(%arg1) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %2:2 = call @g(%arg2) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %3:2 = call @f(%arg3) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1, %3#0, %3#1 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @g(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @f(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %0) : tensor<i32>, tensor<8x8xf32>
    cond {
      %c_1 = stablehlo.constant dense<4> : tensor<i32>
      %3 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %3 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      %4 = stablehlo.transpose %0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
      %5 = stablehlo.add %4, %iterArg_0 : tensor<8x8xf32>
      stablehlo.return %3, %5 : tensor<i32>, tensor<8x8xf32>
    }
    %2 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %1#1, %2 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_case_in_main
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = "stablehlo.case"(%c) ({
      %5 = stablehlo.exponential %arg0 : tensor<8x8xf32>
      stablehlo.return %5 : tensor<8x8xf32>
    }, {
      %5 = stablehlo.exponential %arg0 : tensor<8x8xf32>
      stablehlo.return %5 : tensor<8x8xf32>
    }) : (tensor<i32>) -> tensor<8x8xf32>
    %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = stablehlo.negate %0 : tensor<8x8xf32>
    %3 = stablehlo.add %1, %2 : tensor<8x8xf32>
    %4 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %3, %4 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_case_in_nested
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32>, %arg2: tensor<8x8xf32>, %arg3: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %1:2 = call @g(%arg1) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %2:2 = call @g(%arg2) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %3:2 = call @f(%arg3) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1, %3#0, %3#1 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @g(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @f(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = "stablehlo.case"(%c) ({
      %5 = stablehlo.exponential %arg0 : tensor<8x8xf32>
      stablehlo.return %5 : tensor<8x8xf32>
    }, {
      %5 = stablehlo.exponential %arg0 : tensor<8x8xf32>
      stablehlo.return %5 : tensor<8x8xf32>
    }) : (tensor<i32>) -> tensor<8x8xf32>
    %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = stablehlo.negate %0 : tensor<8x8xf32>
    %3 = stablehlo.add %1, %2 : tensor<8x8xf32>
    %4 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %3, %4 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_loop_argument_in_main
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %2:4 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0, %iterArg_1 = %0, %iterArg_2 = %1) : tensor<i32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
    cond {
      %c_3 = stablehlo.constant dense<4> : tensor<i32>
      %3 = stablehlo.compare LT, %iterArg, %c_3 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %c_3 = stablehlo.constant dense<1> : tensor<i32>
      %3 = stablehlo.add %iterArg, %c_3 : tensor<i32>
      %4 = stablehlo.iota dim = 0 : tensor<8x8xf32>
      %5 = stablehlo.transpose %iterArg_0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
      %6 = stablehlo.negate %iterArg_0 : tensor<8x8xf32>
      %7 = stablehlo.add %5, %6 : tensor<8x8xf32>
      %8 = sdy.sharding_constraint %iterArg_0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
      stablehlo.return %3, %4, %7, %8 : tensor<i32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
    }
    return %2#2, %2#3 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_loop_argument_in_nested
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32>, %arg2: tensor<8x8xf32>, %arg3: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %1:2 = call @g(%arg1) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %2:2 = call @g(%arg2) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %3:2 = call @f(%arg3) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1, %3#0, %3#1 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @g(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @f(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %1 = stablehlo.exponential %arg0 : tensor<8x8xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %2:4 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0, %iterArg_1 = %0, %iterArg_2 = %1) : tensor<i32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
    cond {
      %c_3 = stablehlo.constant dense<4> : tensor<i32>
      %3 = stablehlo.compare LT, %iterArg, %c_3 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %c_3 = stablehlo.constant dense<1> : tensor<i32>
      %3 = stablehlo.add %iterArg, %c_3 : tensor<i32>
      %4 = stablehlo.iota dim = 0 : tensor<8x8xf32>
      %5 = stablehlo.transpose %iterArg_0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
      %6 = stablehlo.negate %iterArg_0 : tensor<8x8xf32>
      %7 = stablehlo.add %5, %6 : tensor<8x8xf32>
      %8 = sdy.sharding_constraint %iterArg_0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
      stablehlo.return %3, %4, %7, %8 : tensor<i32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
    }
    return %2#2, %2#3 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_manual_argument_in_main
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{?}, {?}]>] out_shardings=[<@mesh, [{?}, {?}]>] manual_axes={"y"} (%arg1: tensor<8x8xf32>) {
      %2 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
      %3 = stablehlo.negate %arg1 : tensor<8x8xf32>
      %4 = stablehlo.add %2, %3 : tensor<8x8xf32>
      %5 = sdy.sharding_constraint %arg1 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
      sdy.return %4 : tensor<8x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.iota dim = 0 : tensor<8x8xf32>
    return %0, %1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_manual_argument_in_nested
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32>, %arg2: tensor<8x8xf32>, %arg3: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %1:2 = call @g(%arg1) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %2:2 = call @g(%arg2) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %3:2 = call @f(%arg3) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1, %3#0, %3#1 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @g(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @f(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{?}, {?}]>] out_shardings=[<@mesh, [{?}, {?}]>] manual_axes={"y"} (%arg1: tensor<8x8xf32>) {
      %2 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
      %3 = stablehlo.negate %arg1 : tensor<8x8xf32>
      %4 = stablehlo.add %2, %3 : tensor<8x8xf32>
      %5 = sdy.sharding_constraint %arg1 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
      sdy.return %4 : tensor<8x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.iota dim = 0 : tensor<8x8xf32>
    return %0, %1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_manual_in_main
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{?}, {?}]>] out_shardings=[<@mesh, [{?}, {?}]>] manual_axes={"y"} (%arg1: tensor<8x8xf32>) {
      %5 = stablehlo.exponential %arg1 : tensor<8x8xf32>
      sdy.return %5 : tensor<8x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = stablehlo.negate %0 : tensor<8x8xf32>
    %3 = stablehlo.add %1, %2 : tensor<8x8xf32>
    %4 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %3, %4 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_manual_in_nested
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32>, %arg2: tensor<8x8xf32>, %arg3: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %1:2 = call @g(%arg1) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %2:2 = call @g(%arg2) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %3:2 = call @f(%arg3) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1, %3#0, %3#1 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @g(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @f(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{?}, {?}]>] out_shardings=[<@mesh, [{?}, {?}]>] manual_axes={"y"} (%arg1: tensor<8x8xf32>) {
      %5 = stablehlo.exponential %arg1 : tensor<8x8xf32>
      sdy.return %5 : tensor<8x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = stablehlo.negate %0 : tensor<8x8xf32>
    %3 = stablehlo.add %1, %2 : tensor<8x8xf32>
    %4 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %3, %4 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_while_in_main
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8x8xf32>
    cond {
      %c_1 = stablehlo.constant dense<4> : tensor<i32>
      %5 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    } do {
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %5 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      %6 = stablehlo.exponential %iterArg_0 : tensor<8x8xf32>
      stablehlo.return %5, %6 : tensor<i32>, tensor<8x8xf32>
    }
    %1 = stablehlo.transpose %0#1, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = stablehlo.negate %0#1 : tensor<8x8xf32>
    %3 = stablehlo.add %1, %2 : tensor<8x8xf32>
    %4 = sdy.sharding_constraint %0#1 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %3, %4 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- uses_while_in_nested
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<8x8xf32>, %arg1: tensor<8x8xf32>, %arg2: tensor<8x8xf32>, %arg3: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %1:2 = call @g(%arg1) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %2:2 = call @g(%arg2) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    %3:2 = call @f(%arg3) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1, %3#0, %3#1 : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @g(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %0:2 = call @f(%arg0) : (tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>)
    return %0#0, %0#1 : tensor<8x8xf32>, tensor<8x8xf32>
  }
  func.func private @f(%arg0: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8x8xf32>
    cond {
      %c_1 = stablehlo.constant dense<4> : tensor<i32>
      %5 = stablehlo.compare LT, %iterArg, %c_1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    } do {
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %5 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      %6 = stablehlo.exponential %iterArg_0 : tensor<8x8xf32>
      stablehlo.return %5, %6 : tensor<i32>, tensor<8x8xf32>
    }
    %1 = stablehlo.transpose %0#1, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = stablehlo.negate %0#1 : tensor<8x8xf32>
    %3 = stablehlo.add %1, %2 : tensor<8x8xf32>
    %4 = sdy.sharding_constraint %0#1 <@mesh, [{"x"}, {?}]> : tensor<8x8xf32>
    return %3, %4 : tensor<8x8xf32>, tensor<8x8xf32>
  }
}
// ----- hard_319
module {
  sdy.mesh @mesh = <["x"=4, "y"=2, "z"=2]>
  func.func public @main(%arg0: tensor<24x24xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y"}]>}, %arg1: tensor<24x24xf32>, %arg2: tensor<24x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y", ?}, {"x"}]>}, %arg3: tensor<24x24xf32>, %arg4: tensor<24x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {"x"}]>}) -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"z"}, {"x", ?}]>}, tensor<24x24xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y", "z", ?}]>}, tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y", ?}, {}]>}, tensor<24x24xf32>, tensor<24x8xf32>) {
    %0 = stablehlo.iota dim = 0 : tensor<24x24xf32>
    %1 = stablehlo.exponential %0 : tensor<24x24xf32>
    %2:2 = call @f7(%arg2, %arg4) : (tensor<24x8xf32>, tensor<24x8xf32>) -> (tensor<24x8xf32>, tensor<24x8xf32>)
    %3 = stablehlo.add %arg2, %2#1 : tensor<24x8xf32>
    %4 = stablehlo.add %3, %2#1 : tensor<24x8xf32>
    %5 = stablehlo.negate %2#1 : tensor<24x8xf32>
    %6 = stablehlo.dot_general %5, %2#0, contracting_dims = [0] x [0] : (tensor<24x8xf32>, tensor<24x8xf32>) -> tensor<8x8xf32>
    %7 = stablehlo.iota dim = 0 : tensor<8x8xf32>
    %8 = stablehlo.exponential %7 : tensor<8x8xf32>
    %9 = stablehlo.multiply %1, %arg0 : tensor<24x24xf32>
    %10 = stablehlo.multiply %arg3, %1 : tensor<24x24xf32>
    %11 = stablehlo.multiply %2#1, %arg4 : tensor<24x8xf32>
    %12 = stablehlo.exponential %11 : tensor<24x8xf32>
    %13 = stablehlo.maximum %9, %arg3 : tensor<24x24xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %14:3 = stablehlo.while(%iterArg = %c, %iterArg_0 = %13, %iterArg_1 = %6) : tensor<i32>, tensor<24x24xf32>, tensor<8x8xf32>
    cond {
      %c_2 = stablehlo.constant dense<4> : tensor<i32>
      %17 = stablehlo.compare LT, %iterArg, %c_2 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %17 : tensor<i1>
    } do {
      %c_2 = stablehlo.constant dense<1> : tensor<i32>
      %17 = stablehlo.add %iterArg, %c_2 : tensor<i32>
      %18 = stablehlo.add %13, %iterArg_0 : tensor<24x24xf32>
      %19 = stablehlo.exponential %iterArg_1 : tensor<8x8xf32>
      %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %20 = stablehlo.reduce(%19 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<8x8xf32>, tensor<f32>) -> tensor<8xf32>
      %21 = stablehlo.broadcast_in_dim %20, dims = [1] : (tensor<8xf32>) -> tensor<1x8xf32>
      %22 = stablehlo.broadcast_in_dim %21, dims = [0, 1] : (tensor<1x8xf32>) -> tensor<8x8xf32>
      %23 = stablehlo.iota dim = 0 : tensor<8x8xf32>
      %24 = stablehlo.exponential %23 : tensor<8x8xf32>
      %cst_3 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
      %25 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<8x8xf32>
      %26 = stablehlo.multiply %24, %25 : tensor<8x8xf32>
      %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %27 = stablehlo.reduce(%26 init: %cst_4) applies stablehlo.add across dimensions = [0, 1] : (tensor<8x8xf32>, tensor<f32>) -> tensor<f32>
      %28 = stablehlo.broadcast_in_dim %27, dims = [] : (tensor<f32>) -> tensor<24x24xf32>
      stablehlo.return %17, %28, %22 : tensor<i32>, tensor<24x24xf32>, tensor<8x8xf32>
    }
    %15 = sdy.manual_computation(%11) in_shardings=[<@mesh, [{"y"}, {?}]>] out_shardings=[<@mesh, [{"y", ?}, {?}]>] manual_axes={"y"} (%arg5: tensor<12x8xf32>) {
      %17 = stablehlo.add %arg5, %arg5 : tensor<12x8xf32>
      %18 = sdy.sharding_constraint %17 <@mesh, [{"z"}, {?}]> : tensor<12x8xf32>
      %19 = stablehlo.multiply %arg5, %17 : tensor<12x8xf32>
      sdy.return %19 : tensor<12x8xf32>
    } : (tensor<24x8xf32>) -> tensor<24x8xf32>
    sdy.sharding_group %15 group_id=240081 : tensor<24x8xf32>
    sdy.sharding_group %12 group_id=240081 : tensor<24x8xf32>
    %16 = stablehlo.negate %15 : tensor<24x8xf32>
    return %8, %10, %14#2, %14#1, %16 : tensor<8x8xf32>, tensor<24x24xf32>, tensor<8x8xf32>, tensor<24x24xf32>, tensor<24x8xf32>
  }
  func.func private @f7(%arg0: tensor<24x8xf32>, %arg1: tensor<24x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y", "x"}]>}) -> (tensor<24x8xf32>, tensor<24x8xf32>) {
    %0 = stablehlo.maximum %arg0, %arg1 : tensor<24x8xf32>
    %1 = sdy.sharding_constraint %0 <@mesh, [{?}, {"z", ?}], replicated={"y"}> : tensor<24x8xf32>
    return %1, %1 : tensor<24x8xf32>, tensor<24x8xf32>
  }
}
// ----- hard_3
module {
  sdy.mesh @mesh = <["x"=6, "y"=2]>
  func.func public @main(%arg0: tensor<12x24x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"x", ?}, {?}]>}, %arg1: tensor<24x24xf32>, %arg2: tensor<24x24xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y", ?}, {}]>}, %arg3: tensor<12x24x8xf32>) -> (tensor<12x8x24xf32>, tensor<12x24x4x2xf32>, tensor<12x24x4x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {"y", ?}, {?}], replicated={"x"}>}, tensor<12x24x4x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {?}, {"y", ?}, {?}]>}, tensor<12x24x2x4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}, {"y"}, {}, {?}]>}) {
    %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<12x24x8xf32>
    %1 = stablehlo.multiply %arg3, %0 : tensor<12x24x8xf32>
    %2 = stablehlo.maximum %arg3, %arg0 : tensor<12x24x8xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %3:3 = stablehlo.while(%iterArg = %c, %iterArg_4 = %2, %iterArg_5 = %1) : tensor<i32>, tensor<12x24x8xf32>, tensor<12x24x8xf32>
    cond {
      %c_6 = stablehlo.constant dense<4> : tensor<i32>
      %39 = stablehlo.compare LT, %iterArg, %c_6 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %39 : tensor<i1>
    } do {
      %c_6 = stablehlo.constant dense<1> : tensor<i32>
      %39 = stablehlo.add %iterArg, %c_6 : tensor<i32>
      %40 = stablehlo.concatenate %1, %iterArg_4, dim = 1 : (tensor<12x24x8xf32>, tensor<12x24x8xf32>) -> tensor<12x48x8xf32>
      %41:2 = func.call @f20(%40, %40) : (tensor<12x48x8xf32>, tensor<12x48x8xf32>) -> (tensor<12x48x8xf32>, tensor<12x48x8xf32>)
      %42 = stablehlo.maximum %41#0, %41#1 : tensor<12x48x8xf32>
      %43 = stablehlo.exponential %42 : tensor<12x48x8xf32>
      %44 = stablehlo.multiply %iterArg_4, %iterArg_5 : tensor<12x24x8xf32>
      stablehlo.return %39, %44, %iterArg_4 : tensor<i32>, tensor<12x24x8xf32>, tensor<12x24x8xf32>
    }
    %4 = sdy.sharding_constraint %3#1 <@mesh, [{}, {"y"}, {?}]> : tensor<12x24x8xf32>
    %5 = stablehlo.dot_general %3#2, %arg1, contracting_dims = [1] x [0] : (tensor<12x24x8xf32>, tensor<24x24xf32>) -> tensor<12x8x24xf32>
    %6:2 = call @f44(%1, %2) : (tensor<12x24x8xf32>, tensor<12x24x8xf32>) -> (tensor<12x24x8xf32>, tensor<12x24x8xf32>)
    %7 = stablehlo.abs %arg2 : tensor<24x24xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %8 = stablehlo.reduce(%5 init: %cst_0) applies stablehlo.add across dimensions = [0, 1] : (tensor<12x8x24xf32>, tensor<f32>) -> tensor<24xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0] : (tensor<24xf32>) -> tensor<24x24xf32>
    %10 = stablehlo.maximum %9, %7 : tensor<24x24xf32>
    %11 = stablehlo.exponential %4 : tensor<12x24x8xf32>
    %12 = stablehlo.add %6#1, %6#1 : tensor<12x24x8xf32>
    %13 = stablehlo.transpose %11, dims = [0, 2, 1] : (tensor<12x24x8xf32>) -> tensor<12x8x24xf32>
    %14 = stablehlo.multiply %2, %6#1 : tensor<12x24x8xf32>
    %15 = stablehlo.multiply %6#0, %2 : tensor<12x24x8xf32>
    %16 = sdy.sharding_constraint %6#0 <@mesh, [{}, {"y"}p1, {}], replicated={"x"}> : tensor<12x24x8xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %17 = stablehlo.reduce(%16 init: %cst_1) applies stablehlo.add across dimensions = [0, 2] : (tensor<12x24x8xf32>, tensor<f32>) -> tensor<24xf32>
    %18 = stablehlo.broadcast_in_dim %17, dims = [1] : (tensor<24xf32>) -> tensor<24x24xf32>
    %19 = stablehlo.multiply %18, %10 : tensor<24x24xf32>
    %20 = stablehlo.multiply %3#2, %15 : tensor<12x24x8xf32>
    %21 = stablehlo.reshape %12 : (tensor<12x24x8xf32>) -> tensor<12x24x4x2xf32>
    %22:2 = stablehlo.optimization_barrier %13, %21 : tensor<12x8x24xf32>, tensor<12x24x4x2xf32>
    %23 = sdy.sharding_constraint %22#1 <@mesh, [{}, {}, {"y", ?}, {}], replicated={"x"}> : tensor<12x24x4x2xf32>
    %24 = stablehlo.reshape %14 : (tensor<12x24x8xf32>) -> tensor<12x192xf32>
    %25:2 = stablehlo.optimization_barrier %23, %23 : tensor<12x24x4x2xf32>, tensor<12x24x4x2xf32>
    %26 = stablehlo.reshape %20 : (tensor<12x24x8xf32>) -> tensor<12x24x4x2xf32>
    %27 = stablehlo.maximum %26, %21 : tensor<12x24x4x2xf32>
    %28 = stablehlo.add %27, %25#1 : tensor<12x24x4x2xf32>
    %29 = stablehlo.negate %21 : tensor<12x24x4x2xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %30 = stablehlo.reduce(%24 init: %cst_2) applies stablehlo.add across dimensions = [0, 1] : (tensor<12x192xf32>, tensor<f32>) -> tensor<f32>
    %31 = stablehlo.broadcast_in_dim %30, dims = [] : (tensor<f32>) -> tensor<24x24xf32>
    sdy.sharding_group %19 group_id=240240 : tensor<24x24xf32>
    sdy.sharding_group %31 group_id=240240 : tensor<24x24xf32>
    %32 = sdy.sharding_constraint %22#1 <@mesh, [{"y"}, {?}, {}, {}]> : tensor<12x24x4x2xf32>
    %33 = sdy.sharding_constraint %25#0 <@mesh, [{"x", ?}, {}, {"y"}, {}]> : tensor<12x24x4x2xf32>
    %34 = sdy.sharding_constraint %33 <@mesh, [{}, {"x"}, {}, {}]> : tensor<12x24x4x2xf32>
    %35 = stablehlo.negate %25#0 : tensor<12x24x4x2xf32>
    %36 = stablehlo.maximum %25#1, %34 : tensor<12x24x4x2xf32>
    %c_3 = stablehlo.constant dense<0> : tensor<i32>
    %37:3 = stablehlo.while(%iterArg = %c_3, %iterArg_4 = %32, %iterArg_5 = %32) : tensor<i32>, tensor<12x24x4x2xf32>, tensor<12x24x4x2xf32>
    cond {
      %c_6 = stablehlo.constant dense<4> : tensor<i32>
      %39 = stablehlo.compare LT, %iterArg, %c_6 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %39 : tensor<i1>
    } do {
      %c_6 = stablehlo.constant dense<1> : tensor<i32>
      %39 = stablehlo.add %iterArg, %c_6 : tensor<i32>
      %40 = stablehlo.multiply %36, %iterArg_4 : tensor<12x24x4x2xf32>
      %41 = stablehlo.iota dim = 0 : tensor<12x24x4x2xf32>
      %42 = stablehlo.exponential %41 : tensor<12x24x4x2xf32>
      stablehlo.return %39, %42, %iterArg_5 : tensor<i32>, tensor<12x24x4x2xf32>, tensor<12x24x4x2xf32>
    }
    %38 = stablehlo.transpose %37#2, dims = [0, 1, 3, 2] : (tensor<12x24x4x2xf32>) -> tensor<12x24x2x4xf32>
    return %22#0, %29, %35, %37#1, %38 : tensor<12x8x24xf32>, tensor<12x24x4x2xf32>, tensor<12x24x4x2xf32>, tensor<12x24x4x2xf32>, tensor<12x24x2x4xf32>
  }
  func.func private @f44(%arg0: tensor<12x24x8xf32>, %arg1: tensor<12x24x8xf32>) -> (tensor<12x24x8xf32>, tensor<12x24x8xf32>) {
    %0 = stablehlo.tanh %arg0 : tensor<12x24x8xf32>
    %1 = sdy.sharding_constraint %0 <@mesh, [{"x"}, {?}, {?}]> : tensor<12x24x8xf32>
    %2 = stablehlo.multiply %1, %arg1 : tensor<12x24x8xf32>
    return %2, %0 : tensor<12x24x8xf32>, tensor<12x24x8xf32>
  }
  func.func private @f20(%arg0: tensor<12x48x8xf32>, %arg1: tensor<12x48x8xf32>) -> (tensor<12x48x8xf32>, tensor<12x48x8xf32>) {
    %0 = stablehlo.add %arg0, %arg1 : tensor<12x48x8xf32>
    %1 = stablehlo.maximum %arg1, %arg0 : tensor<12x48x8xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %2 = stablehlo.reduce(%arg1 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<12x48x8xf32>, tensor<f32>) -> tensor<48x8xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [1, 2] : (tensor<48x8xf32>) -> tensor<1x48x8xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<1x48x8xf32>) -> tensor<12x48x8xf32>
    %5 = stablehlo.transpose %0, dims = [1, 2, 0] : (tensor<12x48x8xf32>) -> tensor<48x8x12xf32>
    %6 = stablehlo.multiply %arg1, %4 : tensor<12x48x8xf32>
    return %6, %6 : tensor<12x48x8xf32>, tensor<12x48x8xf32>
  }
}
// ----- hard_7
module {
  sdy.mesh @mesh = <["x"=6, "y"=2]>
  func.func public @main(%arg0: tensor<24x24xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x", "y"}p1, {}]>}, %arg1: tensor<24x24xf32>, %arg2: tensor<24x24xf32>, %arg3: tensor<24x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y", "x", ?}p2, {}]>}, %arg4: tensor<24x24xf32>) -> (tensor<24x24xf32>, tensor<24x24xf32>, tensor<24x24xf32>) {
    %0 = sdy.sharding_constraint %arg2 <@mesh, [{"x"}, {}]> : tensor<24x24xf32>
    %1 = stablehlo.negate %0 : tensor<24x24xf32>
    %2 = stablehlo.maximum %arg4, %arg2 : tensor<24x24xf32>
    %3 = stablehlo.dot_general %arg2, %arg0, contracting_dims = [1] x [0] : (tensor<24x24xf32>, tensor<24x24xf32>) -> tensor<24x24xf32>
    %4 = stablehlo.iota dim = 0 : tensor<24x24xf32>
    %5 = stablehlo.exponential %4 : tensor<24x24xf32>
    %6 = stablehlo.abs %3 : tensor<24x24xf32>
    %7 = stablehlo.maximum %2, %arg1 : tensor<24x24xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %8 = stablehlo.reduce(%5 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<24x24xf32>, tensor<f32>) -> tensor<24xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0] : (tensor<24xf32>) -> tensor<24x12xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %10 = stablehlo.dynamic_update_slice %7, %9, %c, %c : (tensor<24x24xf32>, tensor<24x12xf32>, tensor<i32>, tensor<i32>) -> tensor<24x24xf32>
    %11:2 = call @f21(%10, %arg2) : (tensor<24x24xf32>, tensor<24x24xf32>) -> (tensor<24x24xf32>, tensor<24x24xf32>)
    return %6, %11#1, %11#0 : tensor<24x24xf32>, tensor<24x24xf32>, tensor<24x24xf32>
  }
  func.func private @f21(%arg0: tensor<24x24xf32>, %arg1: tensor<24x24xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {"x"}]>}) -> (tensor<24x24xf32>, tensor<24x24xf32>) {
    %0 = sdy.sharding_constraint %arg1 <@mesh, [{"x", ?}, {?}]> : tensor<24x24xf32>
    %1 = sdy.sharding_constraint %0 <@mesh, [{}, {"x"}]> : tensor<24x24xf32>
    %2 = stablehlo.tanh %arg1 : tensor<24x24xf32>
    %3 = stablehlo.reshape %1 : (tensor<24x24xf32>) -> tensor<24x8x3xf32>
    %4 = stablehlo.dot_general %2, %arg0, contracting_dims = [0] x [0] : (tensor<24x24xf32>, tensor<24x24xf32>) -> tensor<24x24xf32>
    %5 = stablehlo.reshape %3 : (tensor<24x8x3xf32>) -> tensor<2x96x3xf32>
    %6 = stablehlo.reshape %5 : (tensor<2x96x3xf32>) -> tensor<24x24xf32>
    return %6, %arg0 : tensor<24x24xf32>, tensor<24x24xf32>
  }
}
// ----- hard_11
module {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func public @main(%arg0: tensor<24x24xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y", "x", ?}, {}]>}, %arg1: tensor<24x24xf32>, %arg2: tensor<12x24x8xf32>, %arg3: tensor<24x24xf32>, %arg4: tensor<24x24xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y", ?}]>}) -> (tensor<24x24xf32>, tensor<24x8x24xf32>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<24x24xf32>, tensor<f32>) -> tensor<24xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [1] : (tensor<24xf32>) -> tensor<12x24x8xf32>
    %2 = stablehlo.maximum %1, %arg2 : tensor<12x24x8xf32>
    %3 = stablehlo.add %2, %arg2 : tensor<12x24x8xf32>
    %4 = stablehlo.exponential %arg2 : tensor<12x24x8xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %5 = stablehlo.reduce(%arg1 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<24x24xf32>, tensor<f32>) -> tensor<24xf32>
    %6 = stablehlo.broadcast_in_dim %5, dims = [1] : (tensor<24xf32>) -> tensor<12x24xf32>
    %7 = stablehlo.dot_general %4, %6, contracting_dims = [0] x [0] : (tensor<12x24x8xf32>, tensor<12x24xf32>) -> tensor<24x8x24xf32>
    %8 = stablehlo.dot_general %arg3, %arg4, contracting_dims = [0] x [0] : (tensor<24x24xf32>, tensor<24x24xf32>) -> tensor<24x24xf32>
    %9 = stablehlo.iota dim = 0 : tensor<24x8x24xf32>
    %10 = stablehlo.multiply %7, %9 : tensor<24x8x24xf32>
    %11 = stablehlo.multiply %8, %arg0 : tensor<24x24xf32>
    %12:2 = stablehlo.optimization_barrier %10, %11 : tensor<24x8x24xf32>, tensor<24x24xf32>
    return %12#1, %12#0 : tensor<24x24xf32>, tensor<24x8x24xf32>
  }
}
