"builtin.module"() ({
  "func.func"() <{function_type = (tensor<?x4xf32>, index, f32) -> (), sym_name = "bodies"}> ({
  ^bb0(%arg4: tensor<?x4xf32>, %arg5: index, %arg6: f32):
    %4 = "tensor.generate"(%arg5) ({
    ^bb0(%arg9: index, %arg10: index):
      "tensor.yield"(%arg10) : (index) -> ()
    }) : (index) -> tensor<?x3xindex>
    %5 = "tensor.pad"(%arg4, %arg5) <{nofold, operandSegmentSizes = array<i32: 1, 1, 0>, static_high = array<i64: 1, 2>, static_low = array<i64: -9223372036854775808, 0>}> ({
    ^bb0(%arg7: index, %arg8: index):
      "tensor.yield"(%arg6) : (f32) -> ()
    }) : (tensor<?x4xf32>, index) -> tensor<?x6xf32>
    %6 = "tensor.extract_slice"(%arg4, %arg5, %arg5) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>, static_offsets = array<i64: -9223372036854775808, 3>, static_sizes = array<i64: -9223372036854775808, 1>, static_strides = array<i64: 2, -1>}> : (tensor<?x4xf32>, index, index) -> tensor<?xf32>
    %7 = "tensor.expand_shape"(%6, %arg5) <{reassociation = [[0, 1]], static_output_shape = array<i64: -9223372036854775808, 2>}> : (tensor<?xf32>, index) -> tensor<?x2xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<?xf32>, memref<?xf32>, index, i1) -> (), sym_name = "buffers"}> ({
  ^bb0(%arg0: tensor<?xf32>, %arg1: memref<?xf32>, %arg2: index, %arg3: i1):
    %0 = "bufferization.alloc_tensor"(%arg2, %arg2) <{memory_space = 1 : i64, operandSegmentSizes = array<i32: 1, 0, 1>}> : (index, index) -> tensor<?xf32>
    %1 = "bufferization.alloc_tensor"(%arg0) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (tensor<?xf32>) -> tensor<?xf32>
    %2 = "bufferization.clone"(%arg1) : (memref<?xf32>) -> memref<?xf32>
    %3:2 = "bufferization.dealloc"(%2, %arg3, %arg1, %arg1) <{operandSegmentSizes = array<i32: 1, 1, 2>}> : (memref<?xf32>, i1, memref<?xf32>, memref<?xf32>) -> (i1, i1)
    "bufferization.dealloc"(%2, %arg3) <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (memref<?xf32>, i1) -> ()
    "bufferization.materialize_in_destination"(%arg0, %arg1) <{restrict, writable}> : (tensor<?xf32>, memref<?xf32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

