// A loop counts to a billion. Four times its counter does not fit in 32 bits.
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : i32
  %mask = arith.constant 255 : i32
  %limit = arith.constant 1000000000 : i32
  %end = scf.while (%i = %zero) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %limit : i32
    scf.condition(%more) %i : i32
  } do {
  ^body(%j: i32):
    %low = arith.andi %j, %mask : i32
    %wrapped = arith.muli %j, %four : i32
    %next = arith.addi %j, %one : i32
    scf.yield %next : i32
  }
  return %end : i32
}
