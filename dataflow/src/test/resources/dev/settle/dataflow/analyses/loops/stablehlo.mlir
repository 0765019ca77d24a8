// ranges %j is [0, 9]
// ranges %end#0 is [10, 10]
// ranges %k is [0, 7]
// constants %end#1 is dense<1> : tensor<i32>
func.func @loops() -> (tensor<i32>, tensor<i32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %eight = stablehlo.constant dense<8> : tensor<i32>
  %end:2 = stablehlo.while(%i = %zero, %step = %one) : tensor<i32>, tensor<i32>
  cond {
    %ten = stablehlo.constant dense<"0x0A000000"> : tensor<i32>
    %less = stablehlo.compare LT, %i, %ten, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %no = stablehlo.constant dense<false> : tensor<i1>
    %go = stablehlo.compare NE, %less, %no, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %j = stablehlo.convert %i : tensor<i32>
    %next = stablehlo.add %j, %step : tensor<i32>
    stablehlo.return %next, %step : tensor<i32>, tensor<i32>
  }
  %last = stablehlo.while(%n = %zero) : tensor<i32>
  cond {
    %differs = stablehlo.compare NE, %n, %eight : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %differs : tensor<i1>
  } do {
    %k = stablehlo.convert %n : tensor<i32>
    %after = stablehlo.add %k, %one : tensor<i32>
    stablehlo.return %after : tensor<i32>
  }
  return %end#0, %last : tensor<i32>, tensor<i32>
}

// A predicate becomes an index, and one out of range picks the last branch.
// constants %skipped is dead
// constants %picked is dense<7> : tensor<i32>
// constants %beyond is dense<4> : tensor<i32>
func.func @branches(%a: tensor<4x3xf32>, %any: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %rows = stablehlo.get_dimension_size %a, dim = 0 : (tensor<4x3xf32>) -> tensor<i32>
  %seven = stablehlo.constant dense<7> : tensor<i32>
  %fewer = stablehlo.compare LT, %rows, %seven : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %index = stablehlo.convert %fewer : (tensor<i1>) -> tensor<i32>
  %picked = "stablehlo.case"(%index) ({
    %skipped = stablehlo.negate %any : tensor<i32>
    stablehlo.return %skipped : tensor<i32>
  }, {
    stablehlo.return %seven : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  %beyond = "stablehlo.case"(%seven) ({
    stablehlo.return %any : tensor<i32>
  }, {
    stablehlo.return %rows : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  return %picked, %beyond : tensor<i32>, tensor<i32>
}

// A sum of truth values is their "or", and unsigned numbers divide and compare as such.
// constants %either is dense<true> : tensor<i1>
// constants %greater is dense<true> : tensor<i1>
// constants %half is dense<127> : tensor<ui8>
// constants %wide is dense<255> : tensor<i32>
// constants %even is dense<true> : tensor<i1>
// constants %columns is dense<[[0, 1, 2], [0, 1, 2]]> : tensor<2x3xi32>
// ranges %many is [0, 99999]
// ranges %clamped is [0, 2]
func.func @elements(%any: tensor<i32>) {
  %true = stablehlo.constant dense<true> : tensor<i1>
  %false = stablehlo.not %true : tensor<i1>
  %either = stablehlo.add %true, %true : tensor<i1>
  %greater = stablehlo.compare GT, %true, %false : (tensor<i1>, tensor<i1>) -> tensor<i1>
  %full = stablehlo.constant dense<255> : tensor<ui8>
  %pair = stablehlo.constant dense<2> : tensor<ui8>
  %half = stablehlo.divide %full, %pair : tensor<ui8>
  %wide = stablehlo.convert %full : (tensor<ui8>) -> tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %even = stablehlo.convert %two : (tensor<i32>) -> tensor<i1>
  %columns = stablehlo.iota dim = 1 : tensor<2x3xi32>
  %many = stablehlo.iota dim = 0 : tensor<100000xi32>
  %none = stablehlo.constant dense<0> : tensor<i32>
  %clamped = stablehlo.clamp %none, %any, %two : tensor<i32>
  return
}

// What a body yields is not its op's result, and a reducer sees its own results again.
// constants %sum is unknown
// constants %partial is unknown
// constants %scattered is unknown
// constants %mapped is unknown
// constants %element is unknown
// constants %sorted is unknown
// constants %summed is unknown
// liveness %captured is true
func.func @bodies(%places: tensor<1x1xi32>, %outer: tensor<i32>) -> tensor<4xi32> {
  %ones = stablehlo.constant dense<1> : tensor<4xi32>
  %unit = stablehlo.constant dense<1> : tensor<i32>
  %five = stablehlo.constant dense<5> : tensor<i32>
  %sum = stablehlo.reduce(%ones init: %unit) across dimensions = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
   reducer(%partial: tensor<i32>, %other: tensor<i32>) {
    %added = stablehlo.add %partial, %other : tensor<i32>
    stablehlo.return %added : tensor<i32>
  }
  %update = stablehlo.constant dense<5> : tensor<1xi32>
  %scattered = "stablehlo.scatter"(%ones, %places, %update) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %five : tensor<i32>
  }) : (tensor<4xi32>, tensor<1x1xi32>, tensor<1xi32>) -> tensor<4xi32>
  %captured = stablehlo.abs %outer : tensor<i32>
  %mapped = "stablehlo.map"(%ones) <{dimensions = array<i64: 0>}> ({
  ^bb0(%element: tensor<i32>):
    %shifted = stablehlo.add %element, %captured : tensor<i32>
    stablehlo.return %shifted : tensor<i32>
  }) : (tensor<4xi32>) -> tensor<4xi32>
  %rising = stablehlo.iota dim = 0 : tensor<4xi32>
  %sorted = "stablehlo.sort"(%rising) ({
  ^bb0(%left: tensor<i32>, %right: tensor<i32>):
    %before = stablehlo.compare GT, %left, %right : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %before : tensor<i1>
  }) : (tensor<4xi32>) -> tensor<4xi32>
  %summed = "stablehlo.all_reduce"(%unit) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%mine: tensor<i32>, %theirs: tensor<i32>):
    %both = stablehlo.add %mine, %theirs : tensor<i32>
    stablehlo.return %both : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  return %mapped : tensor<4xi32>
}

// A shard has another shape than the whole.
// constants %shard is unknown
// constants %whole is unknown
// constants %doubled is dense<6> : tensor<4xi32>
// constants %called is unknown
// liveness %unused is false
sdy.mesh @mesh = <["x"=2]>
func.func @calls(%spare: tensor<i32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %threes = stablehlo.constant dense<3> : tensor<4xi32>
  %unused = stablehlo.abs %spare : tensor<i32>
  %held:2 = stablehlo.optimization_barrier %threes, %unused : tensor<4xi32>, tensor<i32>
  %whole = sdy.manual_computation(%held#0) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%shard: tensor<2xi32>) {
    sdy.return %shard : tensor<2xi32>
  } : (tensor<4xi32>) -> tensor<4xi32>
  %named = sdy.named_computation<"same">(%held#0) (%inner: tensor<4xi32>) {
    sdy.return %inner : tensor<4xi32>
  } : (tensor<4xi32>) -> tensor<4xi32>
  %doubled = stablehlo.composite "my.double" %named {decomposition = @double} : (tensor<4xi32>) -> tensor<4xi32>
  %called = stablehlo.custom_call @kernel(%threes) : (tensor<4xi32>) -> tensor<4xi32>
  return %doubled, %called : tensor<4xi32>, tensor<4xi32>
}
func.func private @double(%x: tensor<4xi32>) -> tensor<4xi32> {
  %y = stablehlo.add %x, %x : tensor<4xi32>
  return %y : tensor<4xi32>
}
