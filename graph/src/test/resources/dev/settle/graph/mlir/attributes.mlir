!row = tensor<4xf32>
!handle = !user.handle<!row, "a > b">
#map = affine_map<(d0)[s0] -> (d0 + s0)>
#sizes = [1, 2 : i8]
#early = loc("model.py":3:4)

%a, %b:2 = "user.types"() : () -> (!row, !handle, tensor<*xcomplex<f64>>) loc(#late)
%c:8 = "user.types"() : () -> (memref<?xf32, #map>, vector<[4]x2xi1>, tuple<i1,si8>, none, ui64,
    tensor<2 x ? x f8E5M2>, tensor<0x3xi32, "encoded">, (i1) -> ((i2) -> i3)) loc(#early)
"user.attributes"(%b#1) <{inherent = #sizes}> {
  flag, "odd key" = "tab\t\22\\ \C3\A9\002", typed = "text" : i32, nested = {inner = [[], {}, unit]},
  ints = [-1, 255 : ui8, -128 : si8, 0xFF : i8, 1 : i1, 7 : index],
  floats = [1.0, -0.0 : f32, 1.0e-45 : f32, 0xFF800000 : f32, 1.0e300],
  packed = [array<i64>, array<i32: 1, -2>, array<i1: true, false>, array<f32: 1.5>],
  dense = [dense<1> : tensor<2x2xi32>, dense<[[1.0], [2.5]]> : tensor<2x1xf32>,
    dense<> : tensor<0xi1>, dense<(1.0, 2.0)> : tensor<complex<f32>>,
    dense<"0x01000200"> : tensor<2xi16>, dense<["a", ""]> : tensor<2x!user.string>],
  kept = [#user.name, #user.pair<1,  [@f]> : i32, #map, affine_set<(d0) : (d0 - 1 >= 0)>,
    strided<[?, 1], offset: ?>, sparse<[[0]], [5]> : tensor<2xi32>, distinct[0]<unit>,
    dense_resource<blob> : tensor<1xi32>, loc("a":1:2)],
  type = !row
} : (tensor<*xcomplex<f64>>) -> () loc(fused<"cse">["a"("b.py":1:2), callsite("f" at #early)])
"user.graph"() ({
^entry(%x: i1 loc("x")):
  %first = "user.node"(%second, %x) : (i1, i1) -> i1 loc(unknown)
  %second = "user.node"(%first) : (i1) -> i1
}, {}, {
^empty:
}) : () -> ()
#late = loc("defined last")

{-#
  dialect_resources: {
    builtin: {
      blob: "0x0400000007000000"
    }
  }
#-}
