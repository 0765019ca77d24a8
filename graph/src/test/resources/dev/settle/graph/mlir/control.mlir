module @outer attributes {user.note = "top"} {
  func.func private @declared(i32 {user.flag}, f32) -> (i32 {user.role = "count"})
  func.func private @"needs quotes"(%v: i32) -> i32 attributes {user.cost = 3 : i32} {
    return {user.last} %v : i32
  }
  module @inner {
    func.func @hidden() {
      return
    }
  }

  func.func @calls(%a: i32, %x: f32) -> ((i32) -> i32) {
    %f = constant @"needs quotes" : (i32) -> i32
    %0 = call @declared(%a, %x) {user.hot} : (i32, f32) -> i32
    %1 = call_indirect %f(%0) : (i32) -> i32
    "user.refer"() {to = @inner::@hidden} : () -> ()
    return %f : (i32) -> i32
  }

  func.func @branches(%p: i1, %k: i8) -> i8 {
    cf.assert %p, "must \"hold\""
    cf.cond_br %p weights([90, 10]), ^defines, ^exit(%k : i8)
  ^uses:
    cf.switch %late : i8, [
      default: ^exit(%late : i8),
      -1: ^pair(%k, %p : i8, i1),
      7: ^only
    ]
  ^defines:
    %late = arith.addi %k, %k : i8
    cf.br ^uses {user.note}
  ^pair(%first: i8, %second: i1):
    cf.br ^exit(%first : i8)
  ^only:
    cf.switch %k : i8, [default: ^exit(%k : i8)]
  ^exit(%result: i8):
    return %result : i8
  }

  func.func @structured(%p: i1, %n: index, %a: i32) -> i32 {
    scf.if %p {
      "user.effect"() : () -> ()
    }
    %either = scf.if %p -> i32 {
      scf.yield %a : i32
    } else {
      %twice = arith.addi %a, %a : i32
      scf.yield %twice : i32
    } {user.note}
    scf.for %i = %a to %a step %a : i32 {
    }
    %total, %last = scf.for %i = %n to %n step %n iter_args(%s = %either, %j = %n) -> (i32, index) {
      scf.yield %s, %i : i32, index
    }
    %r:2 = scf.while (%s = %total) : (i32) -> (i32, index) {
      scf.condition(%p) %s, %n : i32, index
    } do {
    ^body(%s: i32, %m: index):
      scf.yield %s : i32
    } attributes {user.note}
    scf.while : () -> () {
      scf.condition(%p)
    } do {
      scf.yield
    }
    %once = scf.execute_region -> i32 {
      cf.br ^end
    ^end:
      scf.yield %r#0 : i32
    }
    %chosen = scf.index_switch %r#1 {user.note} -> i32
    case -2 {
      scf.yield %once : i32
    }
    case 5 {
      scf.yield %a : i32
    }
    default {
      scf.yield %total : i32
    }
    return %chosen : i32
  }

  func.func @parallel(%n: index, %x: f32, %t: tensor<8xf32>) -> f32 {
    scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
      "user.effect"(%i, %j) : (index, index) -> ()
      scf.reduce
    }
    %sum = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
      scf.reduce(%x : f32) {
      ^add(%left: f32, %right: f32):
        %both = arith.addf %left, %right : f32
        scf.reduce.return %both : f32
      }
    }
    scf.forall (%i, %j) in (%n, 4) {
    }
    %filled = scf.forall (%i) = (1) to (%n) step (2) shared_outs(%out = %t) -> (tensor<8xf32>) {
      scf.forall.in_parallel {
      }
    }
    return %sum : f32
  }
}
