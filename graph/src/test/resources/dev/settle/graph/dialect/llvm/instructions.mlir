!nested = !llvm.struct<"nested", (i8, array<4 x struct<packed (!llvm.ptr<3>, vector<2xf32>)>>)>
llvm.func @values(%a: i32, %p: !llvm.ptr, %s: !nested, %v: vector<4xf32>, %w: vector<[4]xf32>) {
  %slot = llvm.alloca inalloca %a x !nested {alignment = 16} : (i32) -> !llvm.ptr
  %loose = llvm.alloca %a x i32 {alignment = 0} : (i32) -> !llvm.ptr
  %field = llvm.getelementptr inbounds|nuw %slot[-1, 1, %a, 0] : (!llvm.ptr, i32) -> !llvm.ptr, !nested
  %inner = llvm.extractvalue %s[1, 3, 0] : !nested
  %pair = llvm.extractvalue %s[1, 2] : !nested
  %again = llvm.insertvalue %pair, %s[1, 0] : !nested
  %half = llvm.shufflevector %v, %v [0, -1] : vector<4xf32>
  %splat = llvm.shufflevector %w, %w [0, 0, 0, 0] : vector<[4]xf32>
  %less = llvm.fcmp "olt" %v, %v {fastmathFlags = #llvm.fastmath<fast>} : vector<4xf32>
  %never = llvm.fcmp "_false" %w, %w : vector<[4]xf32>
  %same = llvm.icmp "eq" %p, %field : !llvm.ptr
  %sum = llvm.add %a, %a overflow<nsw, nuw> : i32
  %part = llvm.udiv exact %sum, %a : i32
  %read = llvm.load volatile %p atomic syncscope("agent") acquire {alignment = 4} : !llvm.ptr -> i32
  %old = llvm.cmpxchg weak %p, %a, %read acq_rel monotonic : !llvm.ptr, i32
  %swapped = llvm.extractvalue %old[1] : !llvm.struct<(i32, i1)>
  llvm.return
}
llvm.func @branches(%a: i8, %p: !llvm.ptr, %c: i1) {
  llvm.switch %a : i8, ^jump [
    -1: ^jump,
    2: ^join(%a : i8)
  ]
^jump:
  llvm.indirectbr %p : !llvm.ptr, [^join(%a : i8), ^last]
^join(%x: i8):
  llvm.cond_br %c weights([1, 9]), ^join(%x : i8), ^empty
^empty:
  llvm.switch %x : i8, ^last []
^last:
  llvm.unreachable
}
