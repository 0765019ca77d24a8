memref.global constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global constant @fives : memref<8xi32> = dense<5>
memref.global @mutable : memref<i32> = dense<5>
func.func @main(%n: index, %m: memref<4x?xi32>, %s: memref<4x?xi32, strided<[?, 2], offset: 3>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %table = memref.get_global @table : memref<2x2xi32>
  %known = affine.load %table[%c1, %c1 - 1] : memref<2x2xi32>
  // constants %known is 3 : i32
  %any = memref.load %table[%n, %c0] : memref<2x2xi32>
  // constants %any is unknown
  // ranges %any is [1, 4]
  %outside = memref.load %table[%c0, %c6] : memref<2x2xi32>
  // constants %outside is unknown
  %fives = memref.get_global @fives : memref<8xi32>
  %five = affine.load %fives[%n] : memref<8xi32>
  // constants %five is 5 : i32
  %mutable = memref.get_global @mutable : memref<i32>
  %changing = affine.load %mutable[] : memref<i32>
  // constants %changing is unknown

  %rows = memref.dim %m, %c0 : memref<4x?xi32>
  // constants %rows is 4 : index
  %columns = memref.dim %m, %c1 : memref<4x?xi32>
  // ranges %columns is [0, 9223372036854775807]
  %rank = memref.rank %m : memref<4x?xi32>
  // constants %rank is 2 : index
  %fresh = memref.alloc(%n, %c6) : memref<?x?xi32>
  %given = memref.dim %fresh, %c1 : memref<?x?xi32>
  // constants %given is 6 : index
  %plain:6 = memref.extract_strided_metadata %m : memref<4x?xi32> -> memref<i32>, index, index, index, index, index
  // constants %plain#1 is 0 : index
  // constants %plain#2 is 4 : index
  // constants %plain#4 is unknown
  // constants %plain#5 is 1 : index
  %strided:6 = memref.extract_strided_metadata %s
      : memref<4x?xi32, strided<[?, 2], offset: 3>> -> memref<i32>, index, index, index, index, index
  // constants %strided#1 is 3 : index
  // constants %strided#4 is unknown
  // constants %strided#5 is 2 : index

  %scoped = memref.alloca_scope -> i32 {
    memref.alloca_scope.return %five : i32
  }
  // constants %scoped is 5 : i32
  %old = memref.generic_atomic_rmw %m[%c0, %c0] : memref<4x?xi32> {
  ^bb0(%now: i32):
    %stored = arith.constant 9 : i32
    memref.atomic_yield %stored : i32
  }
  // constants %old is unknown
  // constants %now is unknown
  // liveness %stored is true
  return
}
