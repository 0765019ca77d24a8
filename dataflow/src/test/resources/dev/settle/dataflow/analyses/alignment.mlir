// A guard narrows what a region captures, what a branch passes on and what it dominates.
func.func @guards(%x: i32, %n: i32) {
  %z = arith.constant 0 : i32 // => 0
  %c16 = arith.constant 16 : i32
  %c64 = arith.constant 64 : i32
  %m = arith.remsi %x, %c16 : i32 // => *
  %ok = arith.cmpi eq, %m, %z : i32
  %r:2 = scf.if %ok -> (i32, i32) { // => 16n | 16n
    %inside = arith.addi %x, %c64 : i32 // => 16n
    scf.yield %inside, %x : i32, i32
  } else {
    %other = arith.addi %x, %c64 : i32 // => *
    scf.yield %z, %z : i32, i32
  }
  %after = arith.addi %x, %c64 : i32 // => *
  cf.cond_br %ok, ^a(%x : i32), ^b
^a(%passed: i32):
  %captured = arith.addi %x, %c64 : i32 // => 16n
  %sum = arith.addi %passed, %c64 : i32 // => 16n
  cf.br ^b
^b:
  %merged = arith.addi %x, %c64 : i32 // => *
  return
}
// -----
func.func @arithmetic(%x: i8, %y: i8, %c: i1) {
  %c2 = arith.constant 2 : i8
  %c4 = arith.constant 4 : i8
  %c12 = arith.constant 12 : i8
  %c64 = arith.constant 64 : i8
  %mask = arith.constant -16 : i8
  %a = arith.muli %x, %c12 : i8 // => 4n
  %b = arith.andi %x, %mask : i8 // => 16n
  %d = arith.ori %b, %c4 : i8 // => 16n + 4
  %e = arith.shrui %d, %c2 : i8 // => 4n + 1
  %f = arith.shli %a, %y : i8 // => 4n
  %g = arith.divsi %b, %c4 : i8 // => 4n
  %h = arith.remsi %b, %c4 : i8 // => 0
  %wraps = arith.muli %a, %c64 : i8 // => 0
  %wide = arith.extui %d : i8 to i32 // => 16n + 4
  %narrow = arith.trunci %d : i8 to i4 // => 4
  %either = arith.select %c, %b, %d : i8 // => 4n
  %true = arith.constant true // => 1
  %lanes = arith.constant dense<[8, 24]> : vector<2xi32> // => 16n + 8
  return
}
// -----
func.func @loops(%n: index, %m: index) {
  %c4 = arith.constant 4 : index
  %c32 = arith.constant 32 : index
  %start = index.mul %m, %c32 // => 32n
  scf.for %i = %c4 to %n step %c32 { // => 32n + 4
  }
  scf.for %i = %start to %n step %m { // => *
  }
  scf.parallel (%i) = (%start) to (%n) step (%c4) { // => 4n
  }
  scf.forall (%i) = (2) to (%n) step (8) { // => 8n + 2
  }
  affine.for %i = 64 to %n step 16 { // => 16n
    %at = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0 + 8)>(%i)[%start] // => 32n + 8
    %tile = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%i) // => 4n
    %lane = affine.apply affine_map<(d0) -> (d0 mod 8)>(%at) // => 0
    %least = affine.min affine_map<(d0) -> (d0, 8)>(%i) // => 8n
  }
  %flat = affine.linearize_index [%m, %c4] by (7, 16) : index // => 16n + 4
  %z = arith.constant 0 : index
  %rest = affine.apply affine_map<(d0) -> ((d0 + 2) mod 8)>(%n)
  %ok = index.cmp eq(%rest, %z)
  scf.if %ok {
    %same = index.add %n, %z // => 8n + 6
  }
  return
}
// -----
// An early exit, as a compiler lowers it.
llvm.func @lowered(%x: i64, %n: i64) {
  %z = llvm.mlir.constant(0 : i64) : i64
  %c7 = llvm.mlir.constant(7 : i64) : i64
  %c24 = llvm.mlir.constant(24 : i64) : i64
  %low = llvm.and %x, %c7 : i64
  %odd = llvm.icmp "ne" %low, %z : i64
  llvm.cond_br %odd, ^exit, ^head(%x : i64)
^head(%i: i64):
  %next = llvm.add %i, %c24 : i64 // => 8n
  %more = llvm.icmp "slt" %next, %n : i64
  llvm.cond_br %more, ^head(%next : i64), ^exit
^exit:
  %any = llvm.add %x, %c24 : i64 // => *
  llvm.return
}
// -----
func.func @cases(%x: index) {
  %z = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rest = arith.remui %x, %c4 : index
  scf.index_switch %rest
  case 3 {
    %three = arith.addi %x, %z : index // => 4n + 3
    scf.yield
  }
  default {
    %any = arith.addi %x, %z : index // => *
  }
  return
}
// -----
func.func @hlo(%x: tensor<i32>) -> tensor<i32> {
  %z = stablehlo.constant dense<0> : tensor<i32>
  %c8 = stablehlo.constant dense<8> : tensor<i32>
  %rest = stablehlo.remainder %x, %c8 : tensor<i32>
  %ok = stablehlo.compare EQ, %rest, %z : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %r = "stablehlo.if"(%ok) ({ // => 8n
    stablehlo.return %x : tensor<i32>
  }, {
    %scaled = stablehlo.multiply %x, %c8 : tensor<i32> // => 8n
    stablehlo.return %scaled : tensor<i32>
  }) : (tensor<i1>) -> tensor<i32>
  return %r : tensor<i32>
}
