"builtin.module"() <{sym_name = "outer"}> ({
  "func.func"() <{arg_attrs = [{user.flag}, {}], function_type = (i32, f32) -> i32, res_attrs = [{user.role = "count"}], sym_name = "declared", sym_visibility = "private"}> ({
  }) : () -> ()
  "func.func"() <{function_type = (i32) -> i32, sym_name = "needs quotes", sym_visibility = "private"}> ({
  ^bb0(%arg26: i32):
    "func.return"(%arg26) {user.last} : (i32) -> ()
  }) {user.cost = 3 : i32} : () -> ()
  "builtin.module"() <{sym_name = "inner"}> ({
    "func.func"() <{function_type = () -> (), sym_name = "hidden"}> ({
      "func.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i32, f32) -> ((i32) -> i32), sym_name = "calls"}> ({
  ^bb0(%arg24: i32, %arg25: f32):
    %13 = "func.constant"() <{value = @"needs quotes"}> : () -> ((i32) -> i32)
    %14 = "func.call"(%arg24, %arg25) <{callee = @declared}> {user.hot} : (i32, f32) -> i32
    %15 = "func.call_indirect"(%13, %14) : ((i32) -> i32, i32) -> i32
    "user.refer"() {to = @inner::@hidden} : () -> ()
    "func.return"(%13) : ((i32) -> i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i1, i8) -> i8, sym_name = "branches"}> ({
  ^bb0(%arg22: i1, %arg23: i8):
    "cf.assert"(%arg22) <{msg = "must \22hold\22"}> : (i1) -> ()
    "cf.cond_br"(%arg22, %arg23)[^bb2, ^bb5] <{branch_weights = array<i32: 90, 10>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (i1, i8) -> ()
  ^bb1:  // pred: ^bb2
    "cf.switch"(%9, %9, %arg23, %arg22)[^bb5, ^bb3, ^bb4] <{case_operand_segments = array<i32: 2, 0>, case_values = dense<[-1, 7]> : vector<2xi8>, operandSegmentSizes = array<i32: 1, 1, 2>}> : (i8, i8, i8, i1) -> ()
  ^bb2:  // pred: ^bb0
    %9 = "arith.addi"(%arg23, %arg23) <{overflowFlags = #arith.overflow<none>}> : (i8, i8) -> i8
    "cf.br"()[^bb1] {user.note} : () -> ()
  ^bb3(%10: i8, %11: i1):  // pred: ^bb1
    "cf.br"(%10)[^bb5] : (i8) -> ()
  ^bb4:  // pred: ^bb1
    "cf.switch"(%arg23, %arg23)[^bb5] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 1, 0>}> : (i8, i8) -> ()
  ^bb5(%12: i8):  // 4 preds: ^bb0, ^bb1, ^bb3, ^bb4
    "func.return"(%12) : (i8) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i1, index, i32) -> i32, sym_name = "structured"}> ({
  ^bb0(%arg12: i1, %arg13: index, %arg14: i32):
    "scf.if"(%arg12) ({
      "user.effect"() : () -> ()
      "scf.yield"() : () -> ()
    }, {
    }) : (i1) -> ()
    %3 = "scf.if"(%arg12) ({
      "scf.yield"(%arg14) : (i32) -> ()
    }, {
      %8 = "arith.addi"(%arg14, %arg14) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      "scf.yield"(%8) : (i32) -> ()
    }) {user.note} : (i1) -> i32
    "scf.for"(%arg14, %arg14, %arg14) ({
    ^bb0(%arg21: i32):
      "scf.yield"() : () -> ()
    }) : (i32, i32, i32) -> ()
    %4:2 = "scf.for"(%arg13, %arg13, %arg13, %3, %arg13) ({
    ^bb0(%arg18: index, %arg19: i32, %arg20: index):
      "scf.yield"(%arg19, %arg18) : (i32, index) -> ()
    }) : (index, index, index, i32, index) -> (i32, index)
    %5:2 = "scf.while"(%4#0) ({
    ^bb0(%arg17: i32):
      "scf.condition"(%arg12, %arg17, %arg13) : (i1, i32, index) -> ()
    }, {
    ^bb0(%arg15: i32, %arg16: index):
      "scf.yield"(%arg15) : (i32) -> ()
    }) {user.note} : (i32) -> (i32, index)
    "scf.while"() ({
      "scf.condition"(%arg12) : (i1) -> ()
    }, {
      "scf.yield"() : () -> ()
    }) : () -> ()
    %6 = "scf.execute_region"() ({
      "cf.br"()[^bb1] : () -> ()
    ^bb1:  // pred: ^bb0
      "scf.yield"(%5#0) : (i32) -> ()
    }) : () -> i32
    %7 = "scf.index_switch"(%5#1) <{cases = array<i64: -2, 5>}> ({
      "scf.yield"(%4#0) : (i32) -> ()
    }, {
      "scf.yield"(%6) : (i32) -> ()
    }, {
      "scf.yield"(%arg14) : (i32) -> ()
    }) {user.note} : (index) -> i32
    "func.return"(%7) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (index, f32, tensor<8xf32>) -> f32, sym_name = "parallel"}> ({
  ^bb0(%arg0: index, %arg1: f32, %arg2: tensor<8xf32>):
    "scf.parallel"(%arg0, %arg0, %arg0, %arg0, %arg0, %arg0) <{operandSegmentSizes = array<i32: 2, 2, 2, 0>}> ({
    ^bb0(%arg10: index, %arg11: index):
      "user.effect"(%arg10, %arg11) : (index, index) -> ()
      "scf.reduce"() : () -> ()
    }) : (index, index, index, index, index, index) -> ()
    %0 = "scf.parallel"(%arg0, %arg0, %arg0, %arg1) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
    ^bb0(%arg7: index):
      "scf.reduce"(%arg1) ({
      ^bb0(%arg8: f32, %arg9: f32):
        %2 = "arith.addf"(%arg8, %arg9) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
        "scf.reduce.return"(%2) : (f32) -> ()
      }) : (f32) -> ()
    }) : (index, index, index, f32) -> f32
    "scf.forall"(%arg0) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, staticLowerBound = array<i64: 0, 0>, staticStep = array<i64: 1, 1>, staticUpperBound = array<i64: -9223372036854775808, 4>}> ({
    ^bb0(%arg5: index, %arg6: index):
      "scf.forall.in_parallel"() ({
      ^bb0:
      }) : () -> ()
    }) : (index) -> ()
    %1 = "scf.forall"(%arg0, %arg2) <{operandSegmentSizes = array<i32: 0, 1, 0, 1>, staticLowerBound = array<i64: 1>, staticStep = array<i64: 2>, staticUpperBound = array<i64: -9223372036854775808>}> ({
    ^bb0(%arg3: index, %arg4: tensor<8xf32>):
      "scf.forall.in_parallel"() ({
      ^bb0:
      }) : () -> ()
    }) : (index, tensor<8xf32>) -> tensor<8xf32>
    "func.return"(%0) : (f32) -> ()
  }) : () -> ()
}) {user.note = "top"} : () -> ()
