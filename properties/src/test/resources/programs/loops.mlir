func.func @sum(%n: index) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %start = arith.constant 0 : i32
  %sum = scf.for %i = %zero to %n step %one iter_args(%s = %start) -> (i32) {
    %small = arith.cmpi slt, %s, %start : i32
    %t = scf.if %small -> i32 {
      scf.yield %start : i32
    } else {
      %k = arith.index_cast %i : index to i32
      %u = arith.addi %s, %k : i32
      scf.yield %u : i32
    }
    scf.yield %t : i32
  }
  return %sum : i32
}

// -----

func.func @thrice(%x: i8) -> i8 {
  %hundred = arith.constant 100 : i8
  %wraps = arith.addi %hundred, %hundred : i8
  %r = "my.repeat"(%x) ({
  ^bb0(%v: i8):
    %w = arith.addi %v, %hundred : i8
    "my.yield"(%w) : (i8) -> ()
  }) {times = 3} : (i8) -> i8
  return %r : i8
}
