// Handles with one container, name and device are one variable.
!r = tensor<!tf_type.resource>
func.func private @pick(%p: i1, %x: !r, %y: !r) -> !r { // => - | v | w
  cf.cond_br %p, ^end(%x : !r), ^end(%y : !r)
^end(%z: !r):
  return %z : !r
}
func.func @main(%p: i1) {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !r // => v
  %same = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !r
  %w = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !r
  %far = "tf.VarHandleOp"() {container = "c", shared_name = "v", device = "G"} : () -> !r
  %nameless = "tf.VarHandleOp"() {container = "", shared_name = ""} : () -> !r // => ""
  %new = "tf.VarHandleOp"() {shared_name = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"} : () -> !r // => %new
  %0 = "tf.TPUReplicatedInput"(%v, %same) : (!r, !r) -> !r // => v
  %1 = "tf.TPUReplicatedInput"(%v, %far, %w) : (!r, !r, !r) -> !r // => c/v on G,v,w
  %2:2 = "tf.IdentityN"(%w, %v) : (!r, !r) -> (!r, !r) // => w | v
  %3 = call @pick(%p, %v, %w) : (i1, !r, !r) -> !r // => v,w
  %4 = "tf.Mystery"(%v) : (!r) -> !r // => *
  %5 = "tf.ReadVariableOp"(%v) : (!r) -> tensor<f32> // => -
  return
}
// -----
// Arguments differ unless they say otherwise, and a loop may swap them.
!r = tensor<!tf_type.resource>
func.func @main(%p: i1, %a: !r, // => - | %a
    %b: !r {tf._resource_arg_unique_id = 3}, %c: !r {tf._resource_arg_unique_id = 3}) { // => %b | %b
  cf.br ^loop(%a, %c, %a : !r, !r, !r)
^loop(%x: !r, %y: !r, %z: !r): // => %a,%b | %a,%b | %a
  "t.region"() ({
  ^body(%unknown: !r): // => *
    "t.yield"() : () -> ()
  }) : () -> ()
  cf.br ^loop(%y, %x, %z : !r, !r, !r)
}
// -----
// Variables of one name are told apart.
!r = tensor<!tf_type.resource>
func.func private @shared(%x: !r) { // => %a in @one,%a in @two
  return
}
func.func @one(%a: !r) {
  call @shared(%a) : (!r) -> ()
  return
}
func.func @two(%a: !r {tf._resource_arg_unique_id = 0}) {
  call @shared(%a) : (!r) -> ()
  return
}
// -----
// A reference is named after its node, and comes back from the op that updates it.
!ref = tensor<!tf_type.f32ref>
!r = tensor<!tf_type.resource>
func.func @main(%x: tensor<f32>) {
  %0 = "tf.VariableV2"() {shared_name = ""} : () -> !ref loc("weights")
  %1 = "tf.Assign"(%0, %x) : (!ref, tensor<f32>) -> !ref // => weights
  %2 = "tf.Identity"(%1) : (!ref) -> tensor<f32> // => -
  %3 = "tf.Variable"() : () -> !ref // => %3
  %4 = "tf.HashTableV2"() {use_node_name_sharing = true} : () -> !r loc("table")
  %5 = "tf.HashTableV2"() {shared_name = "table"} : () -> !r
  %6 = "tf.Placeholder"() : () -> !r loc("fed")
  %7 = "tf.TPUReplicatedInput"(%4, %5, %6) : (!r, !r, !r) -> !r // => fed,table
  %8 = "tf.Mystery"(%x) : (tensor<f32>) -> !ref // => *
  %9 = "tf.Mystery"() : () -> !ref // => *
  %10 = "tf.Enter"(%1) : (!ref) -> tensor<f32> // => -
  return
}
