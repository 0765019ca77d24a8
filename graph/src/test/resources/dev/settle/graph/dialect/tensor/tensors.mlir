func.func @bodies(%t: tensor<?x4xf32>, %n: index, %x: f32) {
  %0 = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<?x3xindex>
  %1 = tensor.pad %t nofold low[%n, 0] high[1, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x4xf32> to tensor<?x6xf32>
  %2 = tensor.extract_slice %t[%n, 3] [%n, 1] [2, -1] : tensor<?x4xf32> to tensor<?xf32>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  return
}

func.func @buffers(%t: tensor<?xf32>, %m: memref<?xf32>, %n: index, %owned: i1) {
  %0 = bufferization.alloc_tensor(%n) size_hint = %n {memory_space = 1 : i64} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %2 = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  %3:2 = bufferization.dealloc (%2 : memref<?xf32>) if (%owned) retain (%m, %m : memref<?xf32>, memref<?xf32>)
  bufferization.dealloc (%2 : memref<?xf32>) if (%owned)
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  return
}
