"builtin.module"() ({
  "func.func"() <{function_type = (i32, i32, vector<4xi32>, tensor<?x2xi32>) -> i32, sym_name = "integers"}> ({
  ^bb0(%arg5: i32, %arg6: i32, %arg7: vector<4xi32>, %arg8: tensor<?x2xi32>):
    %33 = "arith.constant"() <{value = true}> : () -> i1
    %34 = "arith.constant"() <{value = -1 : i8}> : () -> i8
    %35 = "arith.constant"() <{value = 16 : i128}> {note = "kept"} : () -> i128
    %36 = "arith.constant"() <{value = dense<[1, 2, 3, 4]> : vector<4xi32>}> : () -> vector<4xi32>
    %37 = "arith.addi"(%arg5, %arg6) <{overflowFlags = #arith.overflow<nsw, nuw>}> : (i32, i32) -> i32
    %38 = "arith.subi"(%37, %arg6) <{overflowFlags = #arith.overflow<none>}> {note} : (i32, i32) -> i32
    %39 = "arith.muli"(%38, %arg6) <{overflowFlags = #arith.overflow<nsw>}> : (i32, i32) -> i32
    %40 = "arith.shli"(%39, %arg6) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %41 = "arith.divui"(%40, %arg6) : (i32, i32) -> i32
    %42 = "arith.divsi"(%41, %arg6) : (i32, i32) -> i32
    %43 = "arith.ceildivui"(%42, %arg6) : (i32, i32) -> i32
    %44 = "arith.ceildivsi"(%43, %arg6) : (i32, i32) -> i32
    %45 = "arith.floordivsi"(%44, %arg6) : (i32, i32) -> i32
    %46 = "arith.remui"(%45, %arg6) : (i32, i32) -> i32
    %47 = "arith.remsi"(%46, %arg6) : (i32, i32) -> i32
    %48 = "arith.andi"(%47, %arg6) : (i32, i32) -> i32
    %49 = "arith.ori"(%48, %arg6) : (i32, i32) -> i32
    %50 = "arith.xori"(%49, %arg6) : (i32, i32) -> i32
    %51 = "arith.shrui"(%50, %arg6) : (i32, i32) -> i32
    %52 = "arith.shrsi"(%51, %arg6) : (i32, i32) -> i32
    %53 = "arith.maxsi"(%52, %arg6) : (i32, i32) -> i32
    %54 = "arith.maxui"(%53, %arg6) : (i32, i32) -> i32
    %55 = "arith.minsi"(%54, %arg6) : (i32, i32) -> i32
    %56 = "arith.minui"(%55, %arg6) : (i32, i32) -> i32
    %57:2 = "arith.addui_extended"(%arg5, %arg6) : (i32, i32) -> (i32, i1)
    %58:2 = "arith.mulsi_extended"(%arg5, %arg6) : (i32, i32) -> (i32, i32)
    %59:2 = "arith.mului_extended"(%arg5, %arg6) : (i32, i32) -> (i32, i32)
    %60 = "arith.cmpi"(%59#1, %arg6) <{predicate = 6 : i64}> : (i32, i32) -> i1
    %61 = "arith.cmpi"(%arg7, %36) <{predicate = 1 : i64}> : (vector<4xi32>, vector<4xi32>) -> vector<4xi1>
    %62 = "arith.cmpi"(%arg8, %arg8) <{predicate = 5 : i64}> : (tensor<?x2xi32>, tensor<?x2xi32>) -> tensor<?x2xi1>
    %63 = "arith.select"(%60, %56, %58#0) : (i1, i32, i32) -> i32
    %64 = "arith.select"(%61, %arg7, %36) : (vector<4xi1>, vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    "func.return"(%63) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (f32, f32) -> i1, sym_name = "floats"}> ({
  ^bb0(%arg3: f32, %arg4: f32):
    %16 = "arith.constant"() <{value = 1.000000e-01 : f32}> : () -> f32
    %17 = "arith.constant"() <{value = 0x4CEB79A3 : f32}> : () -> f32
    %18 = "arith.constant"() <{value = 0x7C00 : f16}> : () -> f16
    %19 = "arith.constant"() <{value = 0x7FF8000000000000 : f64}> : () -> f64
    %20 = "arith.constant"() <{value = 3.140630e+00 : bf16}> : () -> bf16
    %21 = "arith.addf"(%arg3, %arg4) <{fastmath = #arith.fastmath<nnan,ninf>}> : (f32, f32) -> f32
    %22 = "arith.subf"(%21, %arg4) <{fastmath = #arith.fastmath<fast>}> : (f32, f32) -> f32
    %23 = "arith.mulf"(%22, %arg4) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    %24 = "arith.divf"(%23, %arg4) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    %25 = "arith.remf"(%24, %arg4) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    %26 = "arith.maximumf"(%25, %arg4) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    %27 = "arith.maxnumf"(%26, %arg4) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    %28 = "arith.minimumf"(%27, %arg4) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    %29 = "arith.minnumf"(%28, %arg4) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    %30 = "arith.negf"(%29) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
    %31 = "arith.cmpf"(%30, %arg4) <{fastmath = #arith.fastmath<nsz>, predicate = 7 : i64}> : (f32, f32) -> i1
    %32 = "arith.cmpf"(%30, %arg4) <{fastmath = #arith.fastmath<none>, predicate = 0 : i64}> : (f32, f32) -> i1
    "func.return"(%31) : (i1) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i32, f32, f8E8M0FNU) -> (), sym_name = "casts"}> ({
  ^bb0(%arg0: i32, %arg1: f32, %arg2: f8E8M0FNU):
    %0 = "arith.extui"(%arg0) : (i32) -> i64
    %1 = "arith.extsi"(%arg0) : (i32) -> i64
    %2 = "arith.trunci"(%arg0) <{overflowFlags = #arith.overflow<nuw>}> : (i32) -> i8
    %3 = "arith.extf"(%arg1) <{fastmath = #arith.fastmath<contract>}> : (f32) -> f64
    %4 = "arith.truncf"(%arg1) <{roundingmode = 3 : i32}> : (f32) -> f16
    %5 = "arith.truncf"(%arg1) <{fastmath = #arith.fastmath<fast>}> : (f32) -> bf16
    %6 = "arith.uitofp"(%arg0) : (i32) -> f32
    %7 = "arith.sitofp"(%arg0) : (i32) -> f32
    %8 = "arith.fptoui"(%arg1) : (f32) -> i32
    %9 = "arith.fptosi"(%arg1) : (f32) -> i32
    %10 = "arith.index_cast"(%arg0) : (i32) -> index
    %11 = "arith.index_castui"(%10) : (index) -> i64
    %12 = "arith.bitcast"(%arg1) : (f32) -> i32
    %13 = "arith.scaling_truncf"(%arg1, %arg2) : (f32, f8E8M0FNU) -> f4E2M1FN
    %14 = "arith.scaling_extf"(%13, %arg2) : (f4E2M1FN, f8E8M0FNU) -> f32
    %15:2 = "builtin.unrealized_conversion_cast"(%arg0, %arg1) : (i32, f32) -> (i1, i2)
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
