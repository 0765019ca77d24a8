llvm.func @log(i32, ...) -> i32
llvm.func @personality(...) -> i32
llvm.func @calls(%a: i32, %f: !llvm.ptr, %x: f32) {
  %logged = llvm.call @log(%a, %x) vararg(!llvm.func<i32 (i32, ...)>) ["deopt"(%f, %a : !llvm.ptr, i32), "cold"()] : (i32 {llvm.noundef}, f32) -> (i32 {llvm.signext})
  llvm.call fastcc tail %f(%a) [] {no_unwind} : !llvm.ptr, (i32) -> ()
  %rounded = llvm.call_intrinsic "llvm.round"(%x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32) -> f32
  %small = llvm.icmp "ult" %a, %logged : i32
  llvm.intr.assume %small : i1
  llvm.intr.assume %small ["align"(%f, %a : !llvm.ptr, i32)] : i1
  llvm.return
}
llvm.func @unwinds(%a: i32, %f: !llvm.ptr) -> i32 attributes {personality = @personality} {
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.zero : !llvm.array<0 x ptr>
  %r = llvm.invoke @log(%a) to ^next(%a : i32) unwind ^pad vararg(!llvm.func<i32 (i32, ...)>) : (i32) -> i32
^next(%b: i32):
  llvm.invoke coldcc %f(%b) to ^done unwind ^pad ["deopt"(%f : !llvm.ptr)] : !llvm.ptr, (i32) -> ()
^done:
  llvm.return %r : i32
^pad:
  %caught = llvm.landingpad cleanup (catch %null : !llvm.ptr) (filter %none : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %caught : !llvm.struct<(ptr, i32)>
}
