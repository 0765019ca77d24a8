// The branch bounds %x inside ^small, although it does not pass %x as an argument.
func.func @main(%x: i32) -> i32 {
  %ten = arith.constant 10 : i32
  %below = arith.cmpi ult, %x, %ten : i32
  cf.cond_br %below, ^small, ^large
^small:
  %twice = arith.addi %x, %x : i32
  return %twice : i32
^large:
  return %ten : i32
}
