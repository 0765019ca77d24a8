#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map4 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map5 = affine_map<(d0, d1, d2) -> (d2, d0)>
#map6 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>
#map7 = affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>
#map8 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map9 = affine_map<(d0, d1, d2, d3) -> (d1, d2)>
#map10 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map11 = affine_map<(d0) -> (d0)>
#map12 = affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3, d2)>
#map13 = affine_map<(d0, d1, d2, d3) -> (d3)>
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<4x?xi32>, tensor<4xi32>, memref<4x?xi32>, memref<4xi32>) -> (), sym_name = "generic"}> ({
  ^bb0(%arg71: tensor<4x?xi32>, %arg72: tensor<4xi32>, %arg73: memref<4x?xi32>, %arg74: memref<4xi32>):
    %43 = "linalg.generic"(%arg71, %arg72) <{doc = "sum", indexing_maps = [#map, #map1], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg77: i32, %arg78: i32):
      %45 = "arith.addi"(%arg77, %arg78) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      "linalg.yield"(%45) : (i32) -> ()
    }) {tag} : (tensor<4x?xi32>, tensor<4xi32>) -> tensor<4xi32>
    "linalg.generic"(%arg73, %arg74) <{doc = "sum", indexing_maps = [#map, #map1], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg75: i32, %arg76: i32):
      %44 = "linalg.index"() <{dim = 1 : i64}> : () -> index
      "linalg.yield"(%arg75) : (i32) -> ()
    }) : (memref<4x?xi32>, memref<4xi32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4x8xf32>, tensor<8x4xf32>, tensor<4xf32>, memref<4xf32>) -> (), sym_name = "short"}> ({
  ^bb0(%arg54: tensor<4x8xf32>, %arg55: tensor<8x4xf32>, %arg56: tensor<4xf32>, %arg57: memref<4xf32>):
    %36 = "linalg.map"(%arg54, %arg54, %arg54) ({
    ^bb0(%arg69: f32, %arg70: f32):
      %42 = "arith.subf"(%arg69, %arg70) <{fastmath = #arith.fastmath<fast>}> : (f32, f32) -> f32
      "linalg.yield"(%42) : (f32) -> ()
    }) : (tensor<4x8xf32>, tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xf32>
    "linalg.map"(%arg57, %arg57) ({
    ^bb0(%arg68: f32):
      "linalg.yield"(%arg68) : (f32) -> ()
    }) {tag} : (memref<4xf32>, memref<4xf32>) -> ()
    %37 = "linalg.reduce"(%arg54, %arg56) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg66: f32, %arg67: f32):
      %41 = "arith.subf"(%arg67, %arg66) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%41) : (f32) -> ()
    }) : (tensor<4x8xf32>, tensor<4xf32>) -> tensor<4xf32>
    %38:2 = "linalg.reduce"(%arg54, %arg54, %arg56, %arg56) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg62: f32, %arg63: f32, %arg64: f32, %arg65: f32):
      "linalg.yield"(%arg63, %arg64) : (f32, f32) -> ()
    }) : (tensor<4x8xf32>, tensor<4x8xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
    %39 = "linalg.transpose"(%arg54, %arg55) <{permutation = array<i64: 1, 0>}> ({
    ^bb0(%arg60: f32, %arg61: f32):
      "linalg.yield"(%arg60) : (f32) -> ()
    }) : (tensor<4x8xf32>, tensor<8x4xf32>) -> tensor<8x4xf32>
    %40 = "linalg.broadcast"(%arg56, %arg54) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg58: f32, %arg59: f32):
      "linalg.yield"(%arg58) : (f32) -> ()
    }) {tag} : (tensor<4xf32>, tensor<4x8xf32>) -> tensor<4x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<2x2xi8>, memref<2x2xi32>, memref<3x2x2xi8>, memref<3x2x2xf32>) -> (), sym_name = "products"}> ({
  ^bb0(%arg35: memref<2x2xi8>, %arg36: memref<2x2xi32>, %arg37: memref<3x2x2xi8>, %arg38: memref<3x2x2xf32>):
    "linalg.matmul"(%arg35, %arg35, %arg36) <{indexing_maps = [#map2, #map3, #map4], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg51: i8, %arg52: i8, %arg53: i32):
      %32 = "arith.extsi"(%arg51) : (i8) -> i32
      %33 = "arith.extsi"(%arg52) : (i8) -> i32
      %34 = "arith.muli"(%32, %33) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %35 = "arith.addi"(%arg53, %34) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      "linalg.yield"(%35) : (i32) -> ()
    }) : (memref<2x2xi8>, memref<2x2xi8>, memref<2x2xi32>) -> ()
    "linalg.matmul"(%arg35, %arg36, %arg36) <{cast = #linalg.type_fn<cast_unsigned>, indexing_maps = [#map5, #map3, #map4], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg48: i8, %arg49: i32, %arg50: i32):
      %29 = "arith.extui"(%arg48) : (i8) -> i32
      %30 = "arith.muli"(%29, %arg49) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %31 = "arith.addi"(%arg50, %30) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      "linalg.yield"(%31) : (i32) -> ()
    }) : (memref<2x2xi8>, memref<2x2xi32>, memref<2x2xi32>) -> ()
    "linalg.batch_matmul"(%arg37, %arg37, %arg38) <{cast = #linalg.type_fn<cast_unsigned>, indexing_maps = [#map6, #map7, #map8], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg45: i8, %arg46: i8, %arg47: f32):
      %25 = "arith.uitofp"(%arg45) : (i8) -> f32
      %26 = "arith.uitofp"(%arg46) : (i8) -> f32
      %27 = "arith.mulf"(%25, %26) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %28 = "arith.addf"(%arg47, %27) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%28) : (f32) -> ()
    }) : (memref<3x2x2xi8>, memref<3x2x2xi8>, memref<3x2x2xf32>) -> ()
    "linalg.batch_reduce_matmul"(%arg37, %arg37, %arg36) <{cast = #linalg.type_fn<cast_unsigned>, indexing_maps = [#map6, #map7, #map9], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg42: i8, %arg43: i8, %arg44: i32):
      %21 = "arith.extsi"(%arg42) : (i8) -> i32
      %22 = "arith.extsi"(%arg43) : (i8) -> i32
      %23 = "arith.muli"(%21, %22) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %24 = "arith.addi"(%arg44, %23) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      "linalg.yield"(%24) : (i32) -> ()
    }) : (memref<3x2x2xi8>, memref<3x2x2xi8>, memref<2x2xi32>) -> ()
    "linalg.contract"(%arg35, %arg35, %arg36) <{cast = #linalg.type_fn<cast_unsigned>, indexing_maps = [#map2, #map10, #map4], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg39: i8, %arg40: i8, %arg41: i32):
      %17 = "arith.extui"(%arg39) : (i8) -> i32
      %18 = "arith.extui"(%arg40) : (i8) -> i32
      %19 = "arith.muli"(%17, %18) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %20 = "arith.addi"(%arg41, %19) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      "linalg.yield"(%20) : (i32) -> ()
    }) : (memref<2x2xi8>, memref<2x2xi8>, memref<2x2xi32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<4xbf16>, memref<4xi1>, memref<4xcomplex<f32>>, f64, index) -> (), sym_name = "elements"}> ({
  ^bb0(%arg10: memref<4xbf16>, %arg11: memref<4xi1>, %arg12: memref<4xcomplex<f32>>, %arg13: f64, %arg14: index):
    "linalg.reciprocal"(%arg10, %arg10) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg33: bf16, %arg34: bf16):
      %15 = "arith.constant"() <{value = 1.000000e+00 : bf16}> : () -> bf16
      %16 = "arith.divf"(%15, %arg33) <{fastmath = #arith.fastmath<none>}> : (bf16, bf16) -> bf16
      "linalg.yield"(%16) : (bf16) -> ()
    }) : (memref<4xbf16>, memref<4xbf16>) -> ()
    "linalg.add"(%arg11, %arg11, %arg11) <{operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg30: i1, %arg31: i1, %arg32: i1):
      %14 = "arith.ori"(%arg30, %arg31) : (i1, i1) -> i1
      "linalg.yield"(%14) : (i1) -> ()
    }) : (memref<4xi1>, memref<4xi1>, memref<4xi1>) -> ()
    "linalg.div"(%arg12, %arg12, %arg12) <{operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg27: complex<f32>, %arg28: complex<f32>, %arg29: complex<f32>):
      %13 = "complex.div"(%arg27, %arg28) <{fastmath = #arith.fastmath<none>}> : (complex<f32>, complex<f32>) -> complex<f32>
      "linalg.yield"(%13) : (complex<f32>) -> ()
    }) : (memref<4xcomplex<f32>>, memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) -> ()
    "linalg.copy"(%arg10, %arg12) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg25: bf16, %arg26: complex<f32>):
      %10 = "arith.extf"(%arg25) : (bf16) -> f32
      %11 = "arith.constant"() <{value = 0.000000e+00 : f32}> : () -> f32
      %12 = "complex.create"(%10, %11) : (f32, f32) -> complex<f32>
      "linalg.yield"(%12) : (complex<f32>) -> ()
    }) : (memref<4xbf16>, memref<4xcomplex<f32>>) -> ()
    "linalg.fill"(%arg13, %arg10) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg23: f64, %arg24: bf16):
      %9 = "arith.truncf"(%arg23) : (f64) -> bf16
      "linalg.yield"(%9) : (bf16) -> ()
    }) : (f64, memref<4xbf16>) -> ()
    "linalg.fill"(%arg14, %arg11) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg21: index, %arg22: i1):
      %8 = "arith.index_cast"(%arg21) : (index) -> i1
      "linalg.yield"(%8) : (i1) -> ()
    }) : (index, memref<4xi1>) -> ()
    "linalg.elementwise"(%arg10, %arg10) <{indexing_maps = [#map11, #map11], kind = #linalg.elementwise_kind<square>, operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg19: bf16, %arg20: bf16):
      %7 = "arith.mulf"(%arg19, %arg19) <{fastmath = #arith.fastmath<none>}> : (bf16, bf16) -> bf16
      "linalg.yield"(%7) : (bf16) -> ()
    }) : (memref<4xbf16>, memref<4xbf16>) -> ()
    "linalg.elementwise"(%arg11, %arg10, %arg10, %arg10) <{indexing_maps = [#map11, #map11, #map11, #map11], kind = #linalg.elementwise_kind<select>, operandSegmentSizes = array<i32: 3, 1>}> ({
    ^bb0(%arg15: i1, %arg16: bf16, %arg17: bf16, %arg18: bf16):
      %6 = "arith.select"(%arg15, %arg16, %arg17) : (i1, bf16, bf16) -> bf16
      "linalg.yield"(%6) : (bf16) -> ()
    }) : (memref<4xi1>, memref<4xbf16>, memref<4xbf16>, memref<4xbf16>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<1x8x1xi8>, tensor<2xf32>, tensor<1x4x1xi16>) -> tensor<1x4x1xi16>, sym_name = "windows"}> ({
  ^bb0(%arg4: tensor<1x8x1xi8>, %arg5: tensor<2xf32>, %arg6: tensor<1x4x1xi16>):
    %3 = "linalg.pooling_nwc_max_unsigned"(%arg4, %arg5, %arg6) <{operandSegmentSizes = array<i32: 2, 1>, strides = dense<2> : tensor<1xi64>}> ({
    ^bb0(%arg7: i8, %arg8: f32, %arg9: i16):
      %4 = "arith.extui"(%arg7) : (i8) -> i16
      %5 = "arith.maxui"(%arg9, %4) : (i16, i16) -> i16
      "linalg.yield"(%5) : (i16) -> ()
    }) {linalg.memoized_indexing_maps = [#map12, #map13, #map8]} : (tensor<1x8x1xi8>, tensor<2xf32>, tensor<1x4x1xi16>) -> tensor<1x4x1xi16>
    "func.return"(%3) : (tensor<1x4x1xi16>) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<7x8xf32>, tensor<?x8x?xf32>, f32, index) -> (), sym_name = "declarative"}> ({
  ^bb0(%arg0: tensor<7x8xf32>, %arg1: tensor<?x8x?xf32>, %arg2: f32, %arg3: index):
    %0 = "linalg.pack"(%arg0, %arg1, %arg2, %arg3) <{inner_dims_pos = array<i64: 0>, operandSegmentSizes = array<i32: 1, 1, 1, 1>, static_inner_tiles = array<i64: -9223372036854775808>}> : (tensor<7x8xf32>, tensor<?x8x?xf32>, f32, index) -> tensor<?x8x?xf32>
    %1 = "linalg.unpack"(%0, %arg0, %arg3) <{inner_dims_pos = array<i64: 0>, outer_dims_perm = array<i64: 0, 1>, static_inner_tiles = array<i64: -9223372036854775808>}> : (tensor<?x8x?xf32>, tensor<7x8xf32>, index) -> tensor<7x8xf32>
    %2 = "linalg.softmax"(%arg0, %arg0) <{dimension = 1 : i64}> : (tensor<7x8xf32>, tensor<7x8xf32>) -> tensor<7x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

