#map = affine_map<(d0, d1) -> (d1)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
#map2 = affine_map<(d0, d1) -> (0, d0)>
#map3 = affine_map<() -> ()>
#map4 = affine_map<(d0) -> (d0)>
#map5 = affine_map<(d0) -> ()>
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?x?xf32>, tensor<4x4xf32>, memref<?x?xvector<3xf32>>, memref<f32>, index, f32, vector<3xf32>, vector<4x[2]xi1>, vector<4xi1>, vector<1xi1>) -> (), sym_name = "transfers"}> ({
  ^bb0(%arg7: memref<?x?xf32>, %arg8: tensor<4x4xf32>, %arg9: memref<?x?xvector<3xf32>>, %arg10: memref<f32>, %arg11: index, %arg12: f32, %arg13: vector<3xf32>, %arg14: vector<4x[2]xi1>, %arg15: vector<4xi1>, %arg16: vector<1xi1>):
    %12 = "vector.transfer_read"(%arg7, %arg11, %arg11, %arg12) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = #map}> : (memref<?x?xf32>, index, index, f32) -> vector<4xf32>
    %13 = "vector.transfer_read"(%arg7, %arg11, %arg11, %arg12, %arg14) <{in_bounds = [false, false], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = #map1}> : (memref<?x?xf32>, index, index, f32, vector<4x[2]xi1>) -> vector<[2]x4xf32>
    %14 = "vector.transfer_read"(%arg8, %arg11, %arg11, %arg12, %arg15) <{in_bounds = [true, true], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = #map2}> : (tensor<4x4xf32>, index, index, f32, vector<4xi1>) -> vector<8x4xf32>
    %15 = "vector.transfer_read"(%arg9, %arg11, %arg11, %arg13) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = #map}> : (memref<?x?xvector<3xf32>>, index, index, vector<3xf32>) -> vector<2x3xf32>
    %16 = "vector.transfer_read"(%arg10, %arg12) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 0, 1, 0>, permutation_map = #map3}> : (memref<f32>, f32) -> vector<f32>
    %17 = "vector.transfer_read"(%arg10, %arg12, %arg16) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 0, 1, 1>, permutation_map = #map3}> : (memref<f32>, f32, vector<1xi1>) -> vector<f32>
    %18 = "vector.transfer_write"(%12, %arg8, %arg11, %arg11, %arg15) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 2, 1>, permutation_map = #map}> : (vector<4xf32>, tensor<4x4xf32>, index, index, vector<4xi1>) -> tensor<4x4xf32>
    "vector.transfer_write"(%12, %arg7, %arg11, %arg11) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 2, 0>, permutation_map = #map}> : (vector<4xf32>, memref<?x?xf32>, index, index) -> ()
    %19 = "vector.mask"(%arg15) ({
      %21 = "vector.transfer_read"(%arg7, %arg11, %arg11, %arg12) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = #map}> : (memref<?x?xf32>, index, index, f32) -> vector<4xf32>
      "vector.yield"(%21) : (vector<4xf32>) -> ()
    }) : (vector<4xi1>) -> vector<4xf32>
    "vector.mask"(%arg15) ({
      "vector.transfer_write"(%12, %arg7, %arg11, %arg11) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 2, 0>, permutation_map = #map}> : (vector<4xf32>, memref<?x?xf32>, index, index) -> ()
      "vector.yield"() : () -> ()
    }) : (vector<4xi1>) -> ()
    %20 = "vector.mask"(%arg15, %12) ({
      "vector.yield"(%19) : (vector<4xf32>) -> ()
    }) {tag} : (vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    "vector.mask"(%arg15) ({
      "vector.yield"() : () -> ()
    }) : (vector<4xi1>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (vector<4xf32>, vector<[2]xf32>, f32) -> (), sym_name = "products"}> ({
  ^bb0(%arg4: vector<4xf32>, %arg5: vector<[2]xf32>, %arg6: f32):
    %8 = "vector.contract"(%arg4, %arg4, %arg6) <{indexing_maps = [#map4, #map4, #map5], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<4xf32>, vector<4xf32>, f32) -> f32
    %9 = "vector.contract"(%arg4, %arg4, %arg6) <{indexing_maps = [#map4, #map4, #map5], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<mul>}> : (vector<4xf32>, vector<4xf32>, f32) -> f32
    %10 = "vector.outerproduct"(%arg4, %arg5) <{kind = #vector.kind<add>}> : (vector<4xf32>, vector<[2]xf32>) -> vector<4x[2]xf32>
    %11 = "vector.outerproduct"(%arg4, %arg6, %arg4) <{kind = #vector.kind<maxnumf>}> : (vector<4xf32>, f32, vector<4xf32>) -> vector<4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (vector<2x3xi8>, vector<1x3xi8>, vector<i8>, index) -> (), sym_name = "inferred"}> ({
  ^bb0(%arg0: vector<2x3xi8>, %arg1: vector<1x3xi8>, %arg2: vector<i8>, %arg3: index):
    %0 = "vector.shuffle"(%arg0, %arg1) <{mask = array<i64: 2, 0, -1, 1>}> : (vector<2x3xi8>, vector<1x3xi8>) -> vector<4x3xi8>
    %1 = "vector.shuffle"(%arg2, %arg2) <{mask = array<i64: 1, 0>}> : (vector<i8>, vector<i8>) -> vector<2xi8>
    %2:3 = "vector.to_elements"(%arg1) : (vector<1x3xi8>) -> (i8, i8, i8)
    %3 = "vector.from_elements"(%2#2, %2#0) : (i8, i8) -> vector<2xi8>
    %4 = "vector.extract"(%arg0, %arg3) <{static_position = array<i64: -9223372036854775808, 1>}> : (vector<2x3xi8>, index) -> i8
    %5 = "vector.insert"(%4, %arg2) <{static_position = array<i64>}> : (i8, vector<i8>) -> vector<i8>
    %6 = "vector.interleave"(%arg2, %arg2) : (vector<i8>, vector<i8>) -> vector<2xi8>
    %7:2 = "vector.deinterleave"(%6) : (vector<2xi8>) -> (vector<1xi8>, vector<1xi8>)
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

