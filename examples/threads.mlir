// Each thread halves a block-wide number as often as its own id says.
gpu.module @kernels {
  gpu.func @halve(%data: memref<64xindex>) kernel {
    %thread = gpu.thread_id x
    %block = gpu.block_id x
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %start = memref.load %data[%block] : memref<64xindex>
    %end = scf.for %i = %zero to %thread step %one iter_args(%x = %start) -> index {
      %half = arith.shrui %x, %one : index
      scf.yield %half : index
    }
    memref.store %end, %data[%thread] : memref<64xindex>
    gpu.return
  }
}
