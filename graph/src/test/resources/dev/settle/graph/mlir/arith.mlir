func.func @integers(%a: i32, %b: i32, %v: vector<4xi32>, %t: tensor<?x2xi32>) -> i32 {
  %true = arith.constant true
  %byte = arith.constant 255 : i8
  %wide = arith.constant {note = "kept"} 0x10 : i128
  %ones = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %0 = arith.addi %a, %b overflow<nsw, nuw> : i32
  %1 = arith.subi %0, %b {note} : i32
  %2 = arith.muli %1, %b overflow<nsw> : i32
  %3 = arith.shli %2, %b : i32
  %4 = arith.divui %3, %b : i32
  %5 = arith.divsi %4, %b : i32
  %6 = arith.ceildivui %5, %b : i32
  %7 = arith.ceildivsi %6, %b : i32
  %8 = arith.floordivsi %7, %b : i32
  %9 = arith.remui %8, %b : i32
  %10 = arith.remsi %9, %b : i32
  %11 = arith.andi %10, %b : i32
  %12 = arith.ori %11, %b : i32
  %13 = arith.xori %12, %b : i32
  %14 = arith.shrui %13, %b : i32
  %15 = arith.shrsi %14, %b : i32
  %16 = arith.maxsi %15, %b : i32
  %17 = arith.maxui %16, %b : i32
  %18 = arith.minsi %17, %b : i32
  %19 = arith.minui %18, %b : i32
  %sum, %carry = arith.addui_extended %a, %b : i32, i1
  %low, %high = arith.mulsi_extended %a, %b : i32
  %halves:2 = arith.mului_extended %a, %b : i32
  %less = arith.cmpi ult, %halves#1, %b : i32
  %lanes = arith.cmpi "ne", %v, %ones : vector<4xi32>
  %cells = arith.cmpi sge, %t, %t : tensor<?x2xi32>
  %pick = arith.select %less, %19, %low : i32
  %picks = arith.select %lanes, %v, %ones : vector<4xi1>, vector<4xi32>
  return %pick : i32
}

func.func @floats(%x: f32, %y: f32) -> i1 {
  %tenth = arith.constant 0.1 : f32
  %whole = arith.constant 123456792.0 : f32
  %infinity = arith.constant 0x7C00 : f16
  %nan = arith.constant 0x7FF8000000000000 : f64
  %coarse = arith.constant 3.14159 : bf16
  %0 = arith.addf %x, %y fastmath<nnan,ninf> : f32
  %1 = arith.subf %0, %y fastmath<fast> : f32
  %2 = arith.mulf %1, %y : f32
  %3 = arith.divf %2, %y : f32
  %4 = arith.remf %3, %y : f32
  %5 = arith.maximumf %4, %y : f32
  %6 = arith.maxnumf %5, %y : f32
  %7 = arith.minimumf %6, %y : f32
  %8 = arith.minnumf %7, %y : f32
  %9 = arith.negf %8 : f32
  %ordered = arith.cmpf ord, %9, %y fastmath<nsz> : f32
  %never = arith.cmpf false, %9, %y : f32
  return %ordered : i1
}

func.func @casts(%a: i32, %x: f32, %scale: f8E8M0FNU) {
  %0 = arith.extui %a : i32 to i64
  %1 = arith.extsi %a : i32 to i64
  %2 = arith.trunci %a overflow<nuw> : i32 to i8
  %3 = arith.extf %x fastmath<contract> : f32 to f64
  %4 = arith.truncf %x toward_zero : f32 to f16
  %5 = arith.truncf %x fastmath<fast> : f32 to bf16
  %6 = arith.uitofp %a : i32 to f32
  %7 = arith.sitofp %a : i32 to f32
  %8 = arith.fptoui %x : f32 to i32
  %9 = arith.fptosi %x : f32 to i32
  %10 = arith.index_cast %a : i32 to index
  %11 = arith.index_castui %10 : index to i64
  %12 = arith.bitcast %x : f32 to i32
  %13 = arith.scaling_truncf %x, %scale : f32, f8E8M0FNU to f4E2M1FN
  %14 = arith.scaling_extf %13, %scale : f4E2M1FN, f8E8M0FNU to f32
  %15:2 = builtin.unrealized_conversion_cast %a, %x : i32, f32 to i1, i2
  return
}
