// Two buffers, of which the small one is overwritten on only one path.
func.func @main(%reset: i1, %i: index) -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %table = memref.alloc() : memref<1024xf32>
  linalg.fill ins(%one : f32) outs(%table : memref<1024xf32>)
  %entry = memref.load %table[%i] : memref<1024xf32>
  %cell = memref.alloca() : memref<f32>
  memref.store %entry, %cell[] : memref<f32>
  memref.dealloc %table : memref<1024xf32>
  scf.if %reset {
    memref.store %zero, %cell[] : memref<f32>
  }
  %result = memref.load %cell[] : memref<f32>
  return %result : f32
}
