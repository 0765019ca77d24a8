llvm.comdat @groups {
  llvm.comdat_selector @first any
}
llvm.mlir.global internal hidden thread_local local_unnamed_addr constant @name("caf\C3\A9\00") comdat(@groups::@first)
llvm.mlir.global @record() : !llvm.struct<"a (record", packed (i32, !llvm.ptr<0>, array<4x array<2 x vector<4xf32>>>)>
llvm.mlir.global private unnamed_addr constant @table(dense<[1, 2, 3]> : tensor<3xi16>) {alignment = 2} : !llvm.array<3 x i16>
llvm.mlir.global weak @count(7 : i32) {addr_space = 1 : i32} : i32
llvm.mlir.global external @where() : !llvm.ptr {
  %address = llvm.mlir.addressof @record : !llvm.ptr
  llvm.return %address : !llvm.ptr
}
llvm.mlir.alias linkonce_odr protected @other {dso_local} : i32 {
  %address = llvm.mlir.addressof @record : !llvm.ptr
  llvm.return %address : !llvm.ptr
}
llvm.func @any(...)
llvm.func extern_weak @log(!llvm.ptr {llvm.noundef}, ...) -> (i32 {llvm.signext})
llvm.func internal hidden unnamed_addr fastcc @start(%n: i32 {llvm.zeroext}) vscale_range(1, 16) comdat(@groups::@first) attributes {no_inline} {
  llvm.return
}
llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
