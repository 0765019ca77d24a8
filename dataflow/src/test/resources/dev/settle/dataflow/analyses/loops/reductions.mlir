func.func @main(%n: index) -> (i32, i32, i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %count, %ignored = affine.parallel (%i, %j) = (0, 2) to (8, min(%n, 9)) step (1, 2) reduce ("addi", "addi") -> (i32, i32) {
    // ranges %j is [2, 8]
    %counted = arith.constant 1 : i32
    %uncounted = arith.constant 1 : i32
    affine.yield %counted, %uncounted : i32, i32
  }
  // constants %count is unknown
  // ranges %count is [-2147483648, 2147483647]
  // liveness %counted is true
  // liveness %uncounted is false
  %empty = affine.parallel (%i) = (0) to (0) reduce ("addi") -> i32 {
    affine.yield %one : i32
  }
  // constants %empty is unknown
  %sum, %most = scf.parallel (%k) = (%c0) to (%c9) step (%c2) init (%one, %one) -> (i32, i32) {
    // ranges %k is [0, 8]
    %term = arith.constant 1 : i32
    scf.reduce(%term, %two : i32, i32) {
    ^bb0(%a: i32, %b: i32):
      %plus = arith.addi %a, %b : i32
      scf.reduce.return %plus : i32
    }, {
    ^bb0(%left: i32, %right: i32):
      %greater = arith.maxsi %left, %right : i32
      scf.reduce.return %greater : i32
    }
  }
  // constants %sum is unknown
  // liveness %term is true
  // ranges %most is [1, 2]
  // ranges %left is [1, 2]
  // ranges %right is [1, 2]
  %zeros = arith.constant dense<0> : tensor<4xi32>
  %filled, %untouched = scf.forall (%p, %q) = (1, %c2) to (4, %c9) step (1, 3)
      shared_outs(%out = %zeros, %spare = %zeros) -> (tensor<4xi32>, tensor<4xi32>) {
    // ranges %p is [1, 3]
    // ranges %q is [2, 8]
    %piece = arith.constant dense<0> : tensor<1xi32>
    %other = arith.constant dense<5> : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %other into %out[%p] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  // constants %filled is unknown
  // constants %untouched is dense<0> : tensor<4xi32>
  // liveness %other is true
  // liveness %piece is false
  %threads = arith.constant 4 : index
  %discarded = scf.forall (%t) in (%threads) shared_outs(%lost = %zeros) -> tensor<4xi32> {
    %wasted = arith.constant dense<5> : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %wasted into %lost[%t] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  // liveness %threads is false
  // liveness %wasted is false
  // liveness %c9 is true
  return %count, %sum, %most, %filled : i32, i32, i32, tensor<4xi32>
}
