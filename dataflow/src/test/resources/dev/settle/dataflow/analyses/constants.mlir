// A constant survives a loop if the branch that would change it is dead.
func.func @main(%go: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^loop(%one : i32)
^loop(%x: i32): // => 1 : i32
  %changed = arith.cmpi ne, %x, %one : i32 // => false
  cf.cond_br %changed, ^change, ^next(%x : i32)
^change:
  %two = arith.addi %x, %one : i32 // => dead
  cf.br ^next(%two : i32)
^next(%y: i32):
  cf.cond_br %go, ^loop(%y : i32), ^exit
^exit:
  return %y : i32
}
// -----
// Arguments join over the calls, unless the function has other callers.
func.func private @f(%x: i32, %y: i32) -> i32 { // => 1 : i32 | -
  return %x : i32
}
func.func private @taken(%x: i32) { // => -
  return
}
func.func private @declared() -> i32
func.func @main() {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %0 = call @f(%one, %one) : (i32, i32) -> i32 // => 1 : i32
  %1 = call @f(%one, %two) : (i32, i32) -> i32
  %2 = call @declared() : () -> i32 // => -
  call @taken(%one) : (i32) -> ()
  "t.op"() {f = @taken} : () -> ()
  return
}
// -----
// A switch on more than 64 bits is not decided.
func.func @main() {
  %narrow = arith.constant 5 : i64
  %wide = arith.constant 18446744073709551621 : i128
  cf.switch %narrow : i64, [default: ^never, 5: ^five]
^never:
  %0 = arith.constant 0 : i8 // => dead
  return
^five:
  cf.switch %wide : i128, [default: ^other, 5: ^end]
^other:
  %1 = arith.constant 1 : i8 // => 1 : i8
  return
^end:
  return
}
// -----
// tf.If tests any scalar, and an index that is out of range selects the last branch of a tf.Case.
!t = tensor<i32>
func.func private @one() -> !t {
  %0 = "tf.Const"() {value = dense<1> : !t} : () -> !t
  return %0 : !t
}
func.func private @two() -> !t {
  %0 = "tf.Const"() {value = dense<2> : !t} : () -> !t
  return %0 : !t
}
func.func @main(%unknown: tensor<i1>) {
  %yes = "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
  %zero = "tf.Const"() {value = dense<0> : !t} : () -> !t
  %minus = "tf.Const"() {value = dense<-1> : !t} : () -> !t
  %half = "tf.Const"() {value = dense<0.5> : tensor<f32>} : () -> tensor<f32>
  %nought = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %empty = "tf.Const"() {value = dense<""> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  %text = "tf.Const"() {value = dense<"0"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  %zeros = "tf.Const"() {value = dense<0> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.If"(%yes) {then_branch = @one, else_branch = @two} : (tensor<i1>) -> !t // => dense<1> : tensor<i32>
  %1 = "tf.If"(%zero) {then_branch = @one, else_branch = @two} : (!t) -> !t // => dense<2> : tensor<i32>
  %2 = "tf.If"(%half) {then_branch = @one, else_branch = @two} : (tensor<f32>) -> !t // => dense<1> : tensor<i32>
  %3 = "tf.If"(%nought) {then_branch = @one, else_branch = @two} : (tensor<f32>) -> !t // => dense<2> : tensor<i32>
  %4 = "tf.If"(%empty) {then_branch = @one, else_branch = @two} : (tensor<!tf_type.string>) -> !t // => dense<2> : tensor<i32>
  %5 = "tf.If"(%text) {then_branch = @one, else_branch = @two} : (tensor<!tf_type.string>) -> !t // => dense<1> : tensor<i32>
  %6 = "tf.If"(%zeros) {then_branch = @one, else_branch = @two} : (tensor<2xi32>) -> !t // => -
  %7 = "tf.If"(%unknown) {then_branch = @one, else_branch = @two} : (tensor<i1>) -> !t // => -
  %8 = "tf.Case"(%zero) {branches = [@one, @two]} : (!t) -> !t // => dense<1> : tensor<i32>
  %9 = "tf.Case"(%minus) {branches = [@one, @two]} : (!t) -> !t // => dense<2> : tensor<i32>
  %10:2 = "tf.IdentityN"(%zero, %minus) : (!t, !t) -> (!t, !t) // => dense<0> : tensor<i32> | dense<-1> : tensor<i32>
  "tf.IfRegion"(%yes) ({
    "tf.Yield"() : () -> ()
  }, {
    %11 = "tf.Op"() : () -> !t // => dead
    "tf.Yield"() : () -> ()
  }) : (tensor<i1>) -> ()
  return
}
// -----
// What depends on the other output of a Switch is dead, even by a control edge, up to a Merge.
!t = tensor<i32>
func.func @main(%unknown: tensor<i1>) {
  tf_executor.graph {
    %yes, %c0 = tf_executor.island wraps "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
    %x, %c1 = tf_executor.island wraps "tf.Const"() {value = dense<7> : !t} : () -> !t
    %f, %t, %c2 = tf_executor.Switch %x, %yes : !t // => dead | dense<7> : tensor<i32> | -
    %neg, %c3 = tf_executor.island wraps "tf.Neg"(%f) : (!t) -> !t // => dead | dead | dead
    %waits, %c4 = tf_executor.island(%c3) wraps "tf.Op"() : () -> !t // => dead | dead | dead
    %m, %which, %c5 = tf_executor.Merge %neg, %t : !t // => dense<7> : tensor<i32> | dense<1> : tensor<i32> | -
    %none, %i, %c6 = tf_executor.Merge %neg, %waits : !t // => dead | dead | dead
    %trigger = tf_executor.ControlTrigger %c3 // => -
    %g, %u, %c7 = tf_executor.Switch %x, %unknown : !t
    %both, %j, %c8 = tf_executor.Merge %g, %u : !t // => dense<7> : tensor<i32> | - | -
    %n:3 = tf_executor._SwitchN %x, %x of 2 : !t // => dead | dense<7> : tensor<i32> | -
    tf_executor.fetch
  }
  return
}
// -----
// Two spellings of one number are one constant.
func.func @main(%p: i1) {
  %a = "tf.Const"() {value = dense<2.5> : tensor<f32>} : () -> tensor<f32>
  %b = "tf.Const"() {value = dense<0x40200000> : tensor<f32>} : () -> tensor<f32>
  cf.cond_br %p, ^end(%a : tensor<f32>), ^end(%b : tensor<f32>)
^end(%x: tensor<f32>): // => dense<2.500000e+00> : tensor<f32>
  return
}
// -----
// A choice between two values that its condition tests for equality needs no condition.
func.func @main(%x: i32, %y: i32) {
  %seven = arith.constant 7 : i32
  %same = arith.cmpi eq, %x, %seven : i32
  %differ = arith.cmpi ne, %x, %seven : i32
  %less = arith.cmpi slt, %x, %seven : i32
  %0 = arith.select %same, %x, %seven : i32 // => 7 : i32
  %1 = arith.select %same, %seven, %x : i32 // => -
  %2 = arith.select %differ, %seven, %x : i32 // => 7 : i32
  %3 = arith.select %same, %y, %seven : i32 // => -
  %4 = arith.select %less, %x, %seven : i32 // => -
  return
}
// -----
// NaNs differ by their bits.
func.func @pick(%c: i1) -> i32 {
  %all_ones = arith.constant 0xFFFFFFFF : f32 // => 0xFFFFFFFF : f32
  %no_sign = arith.constant 0x7FFFFFFF : f32 // => 0x7FFFFFFF : f32
  %either = arith.select %c, %all_ones, %no_sign : f32 // => -
  %m = scf.if %c -> f32 { scf.yield %all_ones : f32 } else { scf.yield %no_sign : f32 } // => -
  %flipped = arith.negf %all_ones : f32 // => 0x7FFFFFFF : f32
  %same = scf.if %c -> f32 { scf.yield %flipped : f32 } else { scf.yield %no_sign : f32 } // => 0x7FFFFFFF : f32
  %bits = arith.bitcast %m : f32 to i32 // => -
  %signalling = arith.constant 0x7F800001 : f32 // => 0x7F800001 : f32
  %kept = arith.bitcast %signalling : f32 to i32 // => 2139095041 : i32
  %half = arith.truncf %signalling : f32 to f16 // => 0x7E00 : f16
  %brain = arith.truncf %all_ones : f32 to bf16 // => 0xFFFF : bf16
  %wide = arith.extf %signalling : f32 to f64 // => 0x7FF8000020000000 : f64
  %is_nan = arith.cmpf uno, %half, %half : f16 // => true
  return %bits : i32
}
// -----
// A denormal may be flushed, so it decides no branch. What is fed varies, whatever computes it.
!f = tensor<f32>
!i = tensor<i32>
func.func @fed() {
  %tiny = "tf.Const"() {value = dense<1.0e-40> : !f} : () -> !f
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i // => dense<1> : tensor<i32>
  %two = "tf.AddV2"(%one, %one) : (!i, !i) -> !i // => dense<2> : tensor<i32>
  %0 = "tf.IfRegion"(%tiny) ({ "tf.Yield"(%one) : (!i) -> () }, { "tf.Yield"(%two) : (!i) -> () }) {is_stateless = true} : (!f) -> !i // => -
  %1 = "tf.AddV2"(%one, %one) {tf._fed_results = array<i32: 0>} : (!i, !i) -> !i // => -
  %2:2 = "tf.IdentityN"(%one, %two) {tf._fed_results = array<i32: 1>} : (!i, !i) -> (!i, !i) // => dense<1> : tensor<i32> | -
  %3 = "tf.Enter"(%one) {tf._fed_results = array<i32: 0>} : (!i) -> !i // => -
  return
}
// -----
// Vectors and tensors fold element by element, however their constants are spelled.
func.func @main(%x: vector<2xi32>, %c: i1, %t: tensor<?xi8>) {
  %list = arith.constant dense<[1, 2]> : vector<2xi32>
  %same = arith.constant dense<[3, 3]> : vector<2xi32> // => dense<3> : vector<2xi32>
  %hex = arith.constant dense<"0x02000000FFFFFFFF"> : vector<2xi32> // => dense<[2, -1]> : vector<2xi32>
  %zero = arith.constant dense<"0x00000000"> : vector<2xi32> // => dense<0> : vector<2xi32>
  %bits = arith.constant dense<"0x05"> : tensor<3xi1> // => dense<[true, false, true]> : tensor<3xi1>
  %half = arith.constant dense<"0x003C00C0"> : tensor<1x2xf16> // => dense<[[1.000000e+00, -2.000000e+00]]> : tensor<1x2xf16>
  %sum = arith.addi %list, %same : vector<2xi32> // => dense<[4, 5]> : vector<2xi32>
  %less = arith.cmpi slt, %list, %hex : vector<2xi32> // => dense<[true, false]> : vector<2xi1>
  %mix = arith.select %less, %list, %same : vector<2xi1>, vector<2xi32> // => dense<[1, 3]> : vector<2xi32>
  %wide = arith.extui %hex : vector<2xi32> to vector<2xi64> // => dense<[2, 4294967295]> : vector<2xi64>
  %whole = arith.fptosi %half : tensor<1x2xf16> to tensor<1x2xi8> // => dense<[[1, -2]]> : tensor<1x2xi8>
  %none = arith.muli %x, %zero : vector<2xi32> // => dense<0> : vector<2xi32>
  %undefined = arith.divsi %list, %zero : vector<2xi32> // => -
  %either = arith.select %c, %list, %same : vector<2xi32> // => -
  %unsized = arith.subi %t, %t : tensor<?xi8> // => -
  %scalable = arith.constant dense<2> : vector<[4]xi8>
  %square = arith.muli %scalable, %scalable : vector<[4]xi8> // => dense<4> : vector<[4]xi8>
  return
}
// -----
// Operands that vary may undo each other.
func.func @main(%x: i32, %y: i32, %c: i1) {
  %k = arith.constant 7 : i32
  %ones = arith.constant -1 : i32
  %rest = arith.subi %k, %x : i32
  %a = arith.addi %rest, %x : i32 // => 7 : i32
  %other = arith.addi %rest, %y : i32 // => -
  %more = arith.addi %x, %k : i32
  %b = arith.subi %more, %x : i32 // => 7 : i32
  %flipped = arith.xori %x, %ones : i32
  %d = arith.xori %x, %flipped : i32 // => -1 : i32
  %e = arith.andi %x, %flipped : i32 // => 0 : i32
  %f = arith.ori %flipped, %x : i32 // => -1 : i32
  %exact = arith.muli %k, %x overflow<nsw> : i32
  %g = arith.divsi %exact, %x : i32 // => 7 : i32
  %h = arith.divui %exact, %x : i32 // => -
  %least = arith.minsi %x, %ones : i32
  %below = arith.cmpi slt, %least, %k : i32 // => true
  %unsigned = arith.cmpi ugt, %least, %k : i32 // => true
  %open = arith.cmpi slt, %least, %ones : i32 // => -
  %poison = "ub.poison"() : () -> i32 // => #ub.poison
  %chosen = arith.select %c, %poison, %k : i32 // => 7 : i32
  return
}
// -----
func.func @main() {
  %two = "index.constant"() {value = 2 : index} : () -> index
  %minus = "index.constant"() {value = -7 : index} : () -> index
  %floor = "index.floordivs"(%minus, %two) : (index, index) -> index // => -4 : index
  %signed = "index.cmp"(%minus, %two) {pred = #index<cmp_predicate slt>} : (index, index) -> i1 // => true
  %unsigned = "index.cmp"(%minus, %two) {pred = #index<cmp_predicate ult>} : (index, index) -> i1 // => false
  %byte = "index.casts"(%minus) : (index) -> i8 // => -7 : i8
  %size = "math.absi"(%byte) : (i8) -> i8 // => 7 : i8
  %leading = "math.ctlz"(%size) : (i8) -> i8 // => 5 : i8
  %set = "math.ctpop"(%byte) : (i8) -> i8 // => 6 : i8
  %trailing = "math.cttz"(%set) : (i8) -> i8 // => 1 : i8
  %power = "math.ipowi"(%byte, %leading) : (i8, i8) -> i8 // => 89 : i8
  %inverse = "math.ipowi"(%size, %byte) : (i8, i8) -> i8 // => 0 : i8
  %tie = arith.constant -2.5 : f32
  %away = "math.round"(%tie) : (f32) -> f32 // => -3.000000e+00 : f32
  %even = "math.roundeven"(%tie) : (f32) -> f32 // => -2.000000e+00 : f32
  %root = "math.sqrt"(%tie) : (f32) -> f32 // => -
  %finite = "math.isfinite"(%tie) : (f32) -> i1 // => true
  return
}
// -----
func.func @main(%x: i32) {
  %zero = arith.constant 0 : i32
  %masked = arith.andi %x, %zero : i32
  %again = arith.andi %masked, %x : i32 // => 0 : i32
  %fixed = memref.alloca() : memref<8xf32>
  %open = memref.cast %fixed : memref<8xf32> to memref<?xf32>
  %axis = arith.constant 0 : index
  %size = memref.dim %open, %axis : memref<?xf32> // => 8 : index
  %bits = arith.constant dense<[1065353216, 0]> : vector<2xi32>
  %floats = vector.bitcast %bits : vector<2xi32> to vector<2xf32> // => dense<[1.000000e+00, 0.000000e+00]> : vector<2xf32>
  %back = vector.bitcast %floats : vector<2xf32> to vector<2xi32> // => dense<[1065353216, 0]> : vector<2xi32>
  return
}
