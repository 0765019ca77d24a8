#row = affine_map<(i, j) -> (i)>
#all = affine_map<(i, j) -> (i, j)>
#sum = {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"], doc = "sum"}

func.func @generic(%a: tensor<4x?xi32>, %rows: tensor<4xi32>, %m: memref<4x?xi32>, %n: memref<4xi32>) {
  %sums = linalg.generic #sum ins(%a : tensor<4x?xi32>) outs(%rows : tensor<4xi32>) attrs = {tag} {
  ^bb0(%x: i32, %total: i32):
    %next = arith.addi %x, %total : i32
    linalg.yield %next : i32
  } -> tensor<4xi32>
  linalg.generic #sum ins(%m : memref<4x?xi32>) outs(%n : memref<4xi32>) {
  ^bb0(%x: i32, %total: i32):
    %j = linalg.index 1 : index
    linalg.yield %x : i32
  }
  return
}

func.func @short(%a: tensor<4x8xf32>, %b: tensor<8x4xf32>, %r: tensor<4xf32>, %m: memref<4xf32>) {
  %0 = linalg.map { arith.subf {fastmath = #arith.fastmath<fast>} }
      ins(%a, %a : tensor<4x8xf32>, tensor<4x8xf32>) outs(%a : tensor<4x8xf32>)
  linalg.map ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) {tag} (%x: f32) {
    linalg.yield %x : f32
  }
  %1 = linalg.reduce { arith.subf } ins(%a : tensor<4x8xf32>) outs(%r : tensor<4xf32>) dimensions = [1]
  %2:2 = linalg.reduce ins(%a, %a : tensor<4x8xf32>, tensor<4x8xf32>)
      outs(%r, %r : tensor<4xf32>, tensor<4xf32>) dimensions = [1]
      (%x: f32, %y: f32, %p: f32, %q: f32) {
    linalg.yield %y, %p : f32, f32
  }
  %3 = linalg.transpose ins(%a : tensor<4x8xf32>) outs(%b : tensor<8x4xf32>) permutation = [1, 0]
  %4 = linalg.broadcast ins(%r : tensor<4xf32>) outs(%a : tensor<4x8xf32>) dimensions = [1] {tag}
  return
}

func.func @products(%s: memref<2x2xi8>, %w: memref<2x2xi32>, %b: memref<3x2x2xi8>, %c: memref<3x2x2xf32>) {
  linalg.matmul ins(%s, %s : memref<2x2xi8>, memref<2x2xi8>) outs(%w : memref<2x2xi32>)
  linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      {cast = #linalg.type_fn<cast_unsigned>}
      ins(%s, %w : memref<2x2xi8>, memref<2x2xi32>) outs(%w : memref<2x2xi32>)
  linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%b, %b : memref<3x2x2xi8>, memref<3x2x2xi8>) outs(%c : memref<3x2x2xf32>)
  linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%b, %b : memref<3x2x2xi8>, memref<3x2x2xi8>) outs(%w : memref<2x2xi32>)
  linalg.contract
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%s, %s : memref<2x2xi8>, memref<2x2xi8>) outs(%w : memref<2x2xi32>) {cast = #linalg.type_fn<cast_unsigned>}
  return
}

func.func @elements(%h: memref<4xbf16>, %p: memref<4xi1>, %z: memref<4xcomplex<f32>>, %x: f64, %i: index) {
  linalg.reciprocal ins(%h : memref<4xbf16>) outs(%h : memref<4xbf16>)
  linalg.add ins(%p, %p : memref<4xi1>, memref<4xi1>) outs(%p : memref<4xi1>)
  linalg.div ins(%z, %z : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%z : memref<4xcomplex<f32>>)
  linalg.copy ins(%h : memref<4xbf16>) outs(%z : memref<4xcomplex<f32>>)
  linalg.fill ins(%x : f64) outs(%h : memref<4xbf16>)
  linalg.fill ins(%i : index) outs(%p : memref<4xi1>)
  linalg.elementwise kind=#linalg.elementwise_kind<square> ins(%h : memref<4xbf16>) outs(%h : memref<4xbf16>)
  linalg.elementwise kind=#linalg.elementwise_kind<select>
      ins(%p, %h, %h : memref<4xi1>, memref<4xbf16>, memref<4xbf16>) outs(%h : memref<4xbf16>)
  return
}

func.func @windows(%x: tensor<1x8x1xi8>, %k: tensor<2xf32>, %y: tensor<1x4x1xi16>) -> tensor<1x4x1xi16> {
  %0 = linalg.pooling_nwc_max_unsigned {strides = dense<2> : tensor<1xi64>}
      ins(%x, %k : tensor<1x8x1xi8>, tensor<2xf32>) outs(%y : tensor<1x4x1xi16>) -> tensor<1x4x1xi16>
  return %0 : tensor<1x4x1xi16>
}

func.func @declarative(%a: tensor<7x8xf32>, %p: tensor<?x8x?xf32>, %x: f32, %n: index) {
  %0 = linalg.pack %a padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [%n]
      into %p : tensor<7x8xf32> -> tensor<?x8x?xf32>
  %1 = linalg.unpack %0 outer_dims_perm = [0, 1] inner_dims_pos = [0] inner_tiles = [%n]
      into %a : tensor<?x8x?xf32> -> tensor<7x8xf32>
  %2 = linalg.softmax dimension(1) ins(%a : tensor<7x8xf32>) outs(%a : tensor<7x8xf32>) -> tensor<7x8xf32>
  return
}
