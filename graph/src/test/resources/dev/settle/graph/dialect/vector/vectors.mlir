func.func @transfers(%m: memref<?x?xf32>, %t: tensor<4x4xf32>, %rows: memref<?x?xvector<3xf32>>,
    %one: memref<f32>, %i: index, %x: f32, %row: vector<3xf32>, %grid: vector<4x[2]xi1>,
    %lanes: vector<4xi1>, %lane: vector<1xi1>) {
  %0 = vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, vector<4xf32>
  %1 = vector.transfer_read %m[%i, %i], %x, %grid {permutation_map = affine_map<(a, b) -> (b, a)>}
      : memref<?x?xf32>, vector<[2]x4xf32>
  %2 = vector.transfer_read %t[%i, %i], %x, %lanes
      {in_bounds = [true, true], permutation_map = affine_map<(a, b) -> (0, a)>}
      : tensor<4x4xf32>, vector<8x4xf32>
  %3 = vector.transfer_read %rows[%i, %i], %row : memref<?x?xvector<3xf32>>, vector<2x3xf32>
  %4 = vector.transfer_read %one[], %x : memref<f32>, vector<f32>
  %5 = vector.transfer_read %one[], %x, %lane : memref<f32>, vector<f32>
  %6 = vector.transfer_write %0, %t[%i, %i], %lanes : vector<4xf32>, tensor<4x4xf32>
  vector.transfer_write %0, %m[%i, %i] {in_bounds = [true]} : vector<4xf32>, memref<?x?xf32>
  %7 = vector.mask %lanes { vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, vector<4xf32> }
      : vector<4xi1> -> vector<4xf32>
  vector.mask %lanes { vector.transfer_write %0, %m[%i, %i] : vector<4xf32>, memref<?x?xf32> } : vector<4xi1>
  %8 = vector.mask %lanes, %0 { vector.yield %7 : vector<4xf32> } {tag} : vector<4xi1> -> vector<4xf32>
  vector.mask %lanes {} : vector<4xi1>
  return
}

#dot = {
  indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
  iterator_types = ["reduction"]
}

func.func @products(%v: vector<4xf32>, %s: vector<[2]xf32>, %x: f32) {
  %0 = vector.contract #dot %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  %1 = vector.contract #dot %v, %v, %x {kind = #vector.kind<mul>} : vector<4xf32>, vector<4xf32> into f32
  %2 = vector.outerproduct %v, %s : vector<4xf32>, vector<[2]xf32>
  %3 = vector.outerproduct %v, %x, %v {kind = #vector.kind<maxnumf>} : vector<4xf32>, f32
  return
}

func.func @inferred(%a: vector<2x3xi8>, %b: vector<1x3xi8>, %c: vector<i8>, %i: index) {
  %0 = vector.shuffle %a, %b [2, 0, -1, 1] : vector<2x3xi8>, vector<1x3xi8>
  %1 = vector.shuffle %c, %c [1, 0] : vector<i8>, vector<i8>
  %2:3 = vector.to_elements %b : vector<1x3xi8>
  %3 = vector.from_elements %2#2, %2#0 : vector<2xi8>
  %4 = vector.extract %a[%i, 1] : i8 from vector<2x3xi8>
  %5 = vector.insert %4, %c[] : i8 into vector<i8>
  %6 = vector.interleave %c, %c : vector<i8> -> vector<2xi8>
  %7, %8 = vector.deinterleave %6 : vector<2xi8> -> vector<1xi8>
  return
}
