// @pick is only ever called with true, so its else-branch is dead and %sum is 42.
func.func private @pick(%flag: i1, %other: i32) -> i32 {
  %picked = scf.if %flag -> i32 {
    %half = arith.constant 21 : i32
    scf.yield %half : i32
  } else {
    scf.yield %other : i32
  }
  return %picked : i32
}
func.func @main(%x: i32) -> i32 {
  %yes = arith.constant true
  %y = call @pick(%yes, %x) : (i1, i32) -> i32
  %sum = arith.addi %y, %y : i32
  return %sum : i32
}
