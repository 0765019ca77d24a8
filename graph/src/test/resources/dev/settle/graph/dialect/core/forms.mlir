func.func private @twice(i32) -> i32
func.func @scalars(%a: i32, %x: f32, %v: vector<4xf32>, %n: index) -> i32 {
  %f = constant @twice : (i32) -> i32
  %0 = call_indirect %f(%a) : (i32) -> i32
  %1 = arith.addi %0, %a overflow<nsw, nuw> : i32
  %2 = arith.truncf %x toward_zero fastmath<fast> : f32 to f16
  %3 = arith.cmpf olt, %v, %v : vector<4xf32>
  %4 = arith.select %3, %v, %v : vector<4xi1>, vector<4xf32>
  %5:2 = arith.mului_extended %a, %1 : i32
  %6 = math.fma %x, %x, %x fastmath<contract> : f32
  %7 = math.isnan %v : vector<4xf32>
  %8 = math.fpowi %x, %a : f32, i32
  %9 = index.constant 7
  %10 = index.cmp ult(%9, %n)
  %11 = index.casts %n : index to i32
  %12 = index.bool.constant true
  %13 = complex.create %x, %6 : complex<f32>
  %14 = complex.abs %13 : complex<f32>
  %15 = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %16 = ub.poison : i32
  %17 = ub.poison<#ub.poison> : f32
  %18 = builtin.unrealized_conversion_cast %16, %17 : i32, f32 to i64
  cf.assert %10, "too small"
  cf.switch %11 : i32, [
    default: ^bb2(%a : i32),
    -1: ^bb1,
    2: ^bb2(%1 : i32)
  ]
^bb1:
  cf.cond_br %12 weights([1, 9]), ^bb2(%0 : i32), ^bb2(%16 : i32)
^bb2(%r: i32):
  return %r : i32
}
