func.func @main(%in: f32 {tf.device = "/gpu:0"}) -> (i32, f32) {
  %z = arith.constant 0 : i32
  %r:2 = affine.for %i = 0 to 10 iter_args(%a = %z, %x = %in) -> (i32, f32) {
    %s = arith.addi %a, %a : i32
    %dead = arith.muli %a, %a : i32
    %j = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
    affine.yield %s, %x : i32, f32
  }
  return %r#0, %r#1 : i32, f32
}
// constants %r#0 is 0 : i32
// ranges %i is [0, 9]
// ranges %j is [0, 18]
// liveness %dead is false
// liveness %j is false
// liveness %x is true
