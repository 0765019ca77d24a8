// Two calls of @act differ, a loop of 12 trips has an all-reduce, and an op with no rule gathers.
module @jit_step {
  sdy.mesh @mesh = <["data"=4, "model"=2]>
  func.func public @main(
      %arg0: tensor<4096x4096xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {"model"}]>} loc("x"),
      %arg1: tensor<4096x4096xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"model"}, {}]>} loc("params['w']"),
      %arg2: tensor<4096x4096xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {}]>} loc("params['v']"))
      -> (tensor<4096x4096xf32>, tensor<4096x4096xf32>, tensor<4096x4096xf32>) {
    %0 = call @act(%arg0) : (tensor<4096x4096xf32>) -> tensor<4096x4096xf32> loc("jit(step)/encoder/jit(act)"("/home/private/train.py":10:4))
    %1 = call @act(%arg1) : (tensor<4096x4096xf32>) -> tensor<4096x4096xf32> loc("jit(step)/encoder/jit(act)"("/home/private/train.py":11:4))
    %c = stablehlo.constant dense<0> : tensor<i32> loc("jit(step)")
    %2:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg2) : tensor<i32>, tensor<4096x4096xf32>
    cond {
      %c_1 = stablehlo.constant dense<12> : tensor<i32> loc("jit(step)")
      %6 = stablehlo.compare LT, %iterArg, %c_1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1> loc("jit(step)/while/cond/lt"("/home/private/train.py":13:4))
      stablehlo.return %6 : tensor<i1>
    } do {
      %6 = stablehlo.dot_general %0, %1, contracting_dims = [1] x [0] : (tensor<4096x4096xf32>, tensor<4096x4096xf32>) -> tensor<4096x4096xf32> loc("jit(step)/while/body/dot_general"("/home/private/train.py":14:8))
      %7 = stablehlo.add %6, %iterArg_0 : tensor<4096x4096xf32> loc("jit(step)/while/body/add"("/home/private/train.py":15:8))
      %c_1 = stablehlo.constant dense<1> : tensor<i32> loc("jit(step)")
      %8 = stablehlo.add %iterArg, %c_1 : tensor<i32> loc("jit(step)/while/body/add"("/home/private/train.py":13:4))
      stablehlo.return %8, %7 : tensor<i32>, tensor<4096x4096xf32>
    } loc("jit(step)/while"("/home/private/train.py":13:4))
    %3 = stablehlo.negate %2#1 : tensor<4096x4096xf32> loc("jit(step)/decoder/neg"("/home/private/train.py":17:4))
    %4 = stablehlo.custom_call @kernel(%3) : (tensor<4096x4096xf32>) -> tensor<4096x4096xf32> loc("jit(step)/head/ffi_call"("/home/private/train.py":18:4))
    %5 = stablehlo.abs %4 : tensor<4096x4096xf32> loc("jit(step)/head/abs"("/home/private/train.py":19:4))
    return %5, %1, %3 : tensor<4096x4096xf32>, tensor<4096x4096xf32>, tensor<4096x4096xf32>
  }
  func.func private @act(%arg0: tensor<4096x4096xf32>) -> tensor<4096x4096xf32> {
    %0 = stablehlo.tanh %arg0 : tensor<4096x4096xf32> loc("tanh")
    return %0 : tensor<4096x4096xf32>
  }
}
