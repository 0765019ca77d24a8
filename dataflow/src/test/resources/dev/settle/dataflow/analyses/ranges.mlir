// The counter of an scf.for. It wraps around if its last step may pass the end of its type.
func.func @main(%n: i8, %x: f32, %wide: i128, %long: i64) { // => [-128, 127] | * | * | *
  %minus = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %three = arith.constant 3 : i8
  %twelve = arith.constant 12 : i8
  scf.for %i = %one to %twelve step %three : i8 {} // => [1, 10]
  scf.for %i = %zero to %twelve step %three : i8 {} // => [0, 9]
  scf.for %i = %zero to %n step %one : i8 {} // => [0, 126]
  scf.for %i = %n to %twelve step %three : i8 {} // => [-128, 11]
  scf.for %i = %zero to %n step %three : i8 {} // => [-128, 126]
  scf.for %i = %one to %twelve step %zero : i8 {} // => [1, 11]
  scf.for %i = %one to %twelve step %minus : i8 {} // => [-128, 11]
  scf.for %i = %one to %one step %one : i8 {} // => -
  return
}
// -----
// A counter that nothing stops wraps around.
func.func @main(%go: i1) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^loop(%zero : i32)
^loop(%i: i32): // => [-2147483648, 2147483647]
  %next = arith.addi %i, %one : i32
  cf.cond_br %go, ^loop(%next : i32), ^exit
^exit:
  return
}
// -----
// Counting down, with the counter on the right of the comparison.
func.func @main() {
  %start = arith.constant 500 : i32
  %end = arith.constant -500 : i32
  %one = arith.constant 1 : i32
  cf.br ^loop(%start : i32)
^loop(%i: i32): // => [-499, 500]
  %next = arith.subi %i, %one : i32
  %done = arith.cmpi sge, %end, %next : i32 // => [0, 1]
  cf.cond_br %done, ^exit(%next : i32), ^loop(%next : i32)
^exit(%last: i32): // => [-500, -500]
  return
}
// -----
// Casts, selects, and branches that a range decides.
func.func @main(%byte: i8, %p: i1, %wide: i128, %x: f32) { // => [-128, 127] | [0, 1] | * | *
  %true = arith.constant true // => [1, 1]
  %false = arith.constant false // => [0, 0]
  %big = arith.constant 300 : i32
  %0 = arith.extui %byte : i8 to i32 // => [0, 255]
  %1 = arith.extsi %byte : i8 to i32 // => [-128, 127]
  %2 = arith.trunci %big : i32 to i8 // => [44, 44]
  %3 = arith.trunci %wide : i128 to i8 // => [-128, 127]
  %4 = arith.extsi %p : i1 to i8 // => [-1, 0]
  %5 = arith.index_castui %p : i1 to index // => [0, 1]
  %6 = arith.select %p, %0, %big : i32 // => [0, 300]
  %7 = arith.select %true, %0, %big : i32 // => [0, 255]
  %8 = arith.select %false, %0, %big : i32 // => [300, 300]
  %9 = arith.cmpi slt, %1, %big : i32 // => [1, 1]
  %10 = arith.cmpi ult, %1, %big : i32 // => [0, 1]
  %11 = arith.cmpi eq, %0, %big : i32 // => [0, 0]
  %12 = arith.cmpi slt, %wide, %wide : i128 // => [0, 1]
  %13 = arith.cmpf olt, %x, %x : f32 // => [0, 1]
  %14:2 = arith.addui_extended %2, %2 : i8, i1 // => [88, 88] | [0, 0]
  %15 = "t.op"(%2, %2) : (i8, i8) -> i8 // => [-128, 127]
  %16 = scf.if %9 -> i32 { // => [0, 255]
    scf.yield %0 : i32
  } else {
    %17 = arith.addi %big, %big : i32 // => dead
    scf.yield %17 : i32
  }
  return
}
// -----
// A switch bounds its selector.
func.func @main(%byte: i8) {
  %seven = arith.constant 7 : i8
  %k = arith.andi %byte, %seven : i8 // => [0, 7]
  cf.switch %k : i8, [
    default: ^other(%k : i8), 0: ^low(%k : i8), 1: ^low(%k : i8), 7: ^high(%k : i8), 9: ^never(%k : i8)
  ]
^other(%a: i8): // => [2, 6]
  return
^low(%b: i8): // => [0, 1]
  return
^high(%c: i8): // => [7, 7]
  return
^never(%d: i8): // => dead
  return
}
// -----
// Both ways to one block say nothing.
func.func @main(%byte: i8) {
  %zero = arith.constant 0 : i8
  %negative = arith.cmpi slt, %byte, %zero : i8
  cf.cond_br %negative, ^end(%byte : i8), ^end(%byte : i8)
^end(%same: i8): // => [-128, 127]
  %0 = arith.addi %byte, %zero : i8 // => [-128, 127]
  return
}
// -----
// Tensors have the range of their elements, but only a scalar decides a branch.
!t = tensor<i32>
func.func @main() {
  %zero = "tf.Const"() {value = dense<0> : !t} : () -> !t
  %ten = "tf.Const"() {value = dense<10> : !t} : () -> !t
  %list = "tf.Const"() {value = dense<[4, -2]> : tensor<2xi32>} : () -> tensor<2xi32> // => [-2, 4]
  %bytes = "tf.Const"() {value = dense<"0x7F01"> : tensor<2xi8>} : () -> tensor<2xi8> // => [1, 127]
  %zeros = "tf.Const"() {value = dense<0> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Mul"(%list, %ten) : (tensor<2xi32>, !t) -> tensor<2xi32> // => [-20, 40]
  %1:2 = "tf.IdentityN"(%zero, %ten) : (!t, !t) -> (!t, !t) // => [0, 0] | [10, 10]
  %2 = "tf.IfRegion"(%zeros) ({ // => [0, 10]
    "tf.Yield"(%zero) : (!t) -> ()
  }, {
    "tf.Yield"(%ten) : (!t) -> ()
  }) : (tensor<2xi32>) -> !t
  %3 = "tf.WhileRegion"(%zero) ({ // => [10, 10]
  ^test(%i: !t): // => [0, 10]
    %more = "tf.Less"(%i, %ten) : (!t, !t) -> tensor<i1>
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^body(%j: !t): // => [0, 9]
    %one = "tf.Const"() {value = dense<1> : !t} : () -> !t
    %next = "tf.AddV2"(%j, %one) : (!t, !t) -> !t
    "tf.Yield"(%next) : (!t) -> ()
  }) : (!t) -> !t
  return
}
// -----
// A test bounds a value wherever only one of its ways leads, regions included.
func.func @main(%x: i8, %n: i8) {
  %zero = arith.constant 0 : i8
  %negative = arith.cmpi slt, %x, %zero : i8
  %0 = arith.addi %x, %zero : i8 // => [-128, 127]
  cf.cond_br %negative, ^below, ^join
^below:
  scf.execute_region {
    %1 = arith.addi %x, %zero : i8 // => [-128, -1]
    scf.yield
  }
  cf.br ^join
^join:
  %2 = arith.addi %x, %zero : i8 // => [-128, 127]
  %less = arith.cmpi slt, %2, %n : i8
  cf.cond_br %less, ^loop, ^end
^loop:
  %3 = arith.addi %2, %zero : i8 // => [-128, 126]
  cf.br ^loop
^end:
  return
}
// -----
// What is fed may be anything.
!i = tensor<i8>
func.func @fed() {
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i // => [1, 1]
  %0 = "tf.Const"() {value = dense<1> : !i, tf._fed_results = array<i32: 0>} : () -> !i // => [-128, 127]
  %1 = "tf.Enter"(%one) {tf._fed_results = array<i32: 0>} : (!i) -> !i // => [-128, 127]
  return
}
// -----
// An op that promises not to wrap around stops at the end of its type.
func.func @main(%x: i8, %v: vector<4xi8>) {
  %mask = arith.constant 127 : i8
  %ten = arith.constant 10 : i8
  %low = arith.andi %x, %mask : i8
  %wraps = arith.addi %low, %ten : i8 // => [-128, 127]
  %signed = arith.addi %low, %ten overflow<nsw> : i8 // => [10, 127]
  %unsigned = arith.subi %low, %ten overflow<nuw> : i8 // => [0, 117]
  %same = arith.cmpi sle, %x, %x : i8 // => [1, 1]
  %leading = "math.ctlz"(%signed) : (i8) -> i8 // => [1, 4]
  %size = "math.absi"(%x) : (i8) -> i8 // => [-128, 127]
  %masks = arith.constant dense<"0x03070F01"> : vector<4xi8> // => [1, 15]
  %lanes = arith.andi %v, %masks : vector<4xi8> // => [0, 15]
  %bits = arith.constant dense<"0x02"> : vector<2xi1> // => [0, 1]
  return
}
// -----
// Bits that all the numbers of a range share are known, and so is an op that changes nothing.
func.func @main(%x: i8) {
  %zero = arith.constant 0 : i8
  %seven = arith.constant 7 : i8
  %high = arith.constant 64 : i8
  %low = arith.andi %x, %seven : i8
  %none = arith.andi %low, %high : i8 // => [0, 0]
  %all = arith.ori %low, %seven : i8 // => [7, 7]
  %moved = arith.xori %low, %high : i8 // => [64, 71]
  %copy = arith.addi %x, %zero : i8
  %nothing = arith.subi %copy, %x : i8 // => [0, 0]
  %both = arith.maxui %x, %x : i8
  %equal = arith.cmpi eq, %both, %copy : i8 // => [1, 1]
  %other = arith.addi %x, %seven : i8
  %open = arith.cmpi slt, %other, %x : i8 // => [0, 1]
  return
}
// -----
// Guards nest, and their conditions are split at "and", "or" and "not".
func.func @nested(%x: i8, %n: i8) {
  %true = arith.constant true
  %false = arith.constant false
  %z = arith.constant 0 : i8
  %c5 = arith.constant 5 : i8
  %c10 = arith.constant 10 : i8
  %negative = arith.cmpi slt, %x, %z : i8
  %large = arith.cmpi sge, %x, %c10 : i8
  %outside = arith.ori %negative, %large : i1
  %inside = arith.xori %outside, %true : i1
  scf.if %inside {
    %a = arith.addi %x, %z : i8 // => [0, 9]
    %below = arith.cmpi ult, %n, %x : i8
    scf.if %below {
      %b = arith.addi %n, %z : i8 // => [0, 8]
      %c = arith.addi %x, %z : i8 // => [1, 9]
    }
    scf.if %large {
      %never = arith.addi %x, %z : i8 // => dead
    }
  } else {
    %d = arith.addi %x, %z : i8 // => [-128, 127]
  }
  %is5 = arith.cmpi eq, %x, %c5 : i8
  %is10 = arith.cmpi eq, %x, %c10 : i8
  %either = arith.select %is5, %true, %is10 : i1
  scf.if %either {
    %e = arith.addi %x, %z : i8 // => [5, 10]
  }
  %shifted = arith.subi %x, %c5 : i8
  %near = arith.cmpi ult, %shifted, %c10 : i8
  scf.if %near {
    %f = arith.addi %x, %z : i8 // => [5, 14]
  }
  %wide = arith.extui %x : i8 to i32
  %limit = arith.constant 100 : i32
  %small = arith.cmpi slt, %wide, %limit : i32
  scf.if %small {
    %g = arith.addi %x, %z : i8 // => [0, 99]
  }
  return
}
// -----
func.func @cases(%x: i8, %n: i8) {
  %z = arith.constant 0 : i8
  scf.while (%i = %z) : (i8) -> () {
    %more = arith.cmpi slt, %i, %n : i8
    scf.condition(%more)
  } do {
    %captured = arith.addi %n, %z : i8 // => [1, 127]
    scf.yield %z : i8
  }
  cf.switch %x : i8, [default: ^other, 3: ^few, 7: ^few, 9: ^nine]
^few:
  %a = arith.addi %x, %z : i8 // => [3, 7]
  cf.br ^other
^nine:
  %b = arith.addi %x, %z : i8 // => [9, 9]
  return
^other:
  %c = arith.addi %x, %z : i8 // => [-128, 127]
  return
}
// -----
func.func @regions(%x: tensor<i32>) {
  %z = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %less = "tf.Less"(%x, %z) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %not = "tf.LogicalNot"(%less) : (tensor<i1>) -> tensor<i1>
  %r = "tf.IfRegion"(%not) ({ // => [0, 2147483647]
    "tf.Yield"(%x) : (tensor<i32>) -> ()
  }, {
    "tf.Yield"(%z) : (tensor<i32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<i32>
  %picked = "stablehlo.case"(%x) ({ // => [0, 1]
    stablehlo.return %x : tensor<i32>
  }, {
    stablehlo.return %x : tensor<i32>
  }, {
    stablehlo.return %z : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  return
}
