func.func @main(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %never = affine.for %i = 4 to 4 iter_args(%a = %one) -> i32 {
    affine.yield %two : i32
  }
  // constants %never is 1 : i32
  %neverByOperand = affine.for %i = 0 to %c0 iter_args(%a = %one) -> i32 {
    affine.yield %two : i32
  }
  // constants %neverByOperand is 1 : i32
  // liveness %c0 is true
  %once = affine.for %i = 0 to 3 step 4 iter_args(%a = %one) -> i32 {
    %next = arith.addi %a, %a : i32
    affine.yield %next : i32
  }
  // constants %once is 2 : i32
  %twice = affine.for %i = 0 to 5 step 4 iter_args(%a = %one) -> i32 {
    %next = arith.addi %a, %a : i32
    affine.yield %next : i32
  }
  // constants %twice is unknown
  %always = affine.for %i = 0 to 8 iter_args(%a = %one) -> i32 {
    affine.yield %two : i32
  }
  // constants %always is 2 : i32
  %maybe = affine.for %i = 0 to %n iter_args(%a = %one) -> i32 {
    affine.yield %two : i32
  }
  // ranges %maybe is [1, 2]
  affine.for %i = 0 to 8 {
    %holds = affine.if affine_set<(d) : (d >= 0, d <= 7)>(%i) -> i32 {
      affine.yield %one : i32
    } else {
      affine.yield %two : i32
    }
    // ranges %holds is [1, 1]
    %fails = affine.if affine_set<(d)[s] : (s >= 0, d == 8)>(%i)[%n] -> i32 {
      affine.yield %one : i32
    } else {
      affine.yield %two : i32
    }
    // ranges %fails is [2, 2]
    %either = affine.if affine_set<(d) : (d == 7)>(%i) -> i32 {
      affine.yield %one : i32
    } else {
      affine.yield %two : i32
    }
    // ranges %either is [1, 2]
  }
  return %neverByOperand : i32
}
