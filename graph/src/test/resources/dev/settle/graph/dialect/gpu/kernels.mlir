module attributes {gpu.container_module} {
  gpu.binary @compiled [#gpu.object<#nvvm.target, "">]
  gpu.binary @picked <#gpu.select_object<0>> [#gpu.object<#nvvm.target, "">]
  gpu.module @empty {
  }
  gpu.module @kernels [#nvvm.target] {
    gpu.func @helper(%x: f32) -> f32 {
      gpu.return %x : f32
    }
    gpu.func @sum(%x: f32 {my.note}) workgroup(%shared: memref<32xf32, 3> {llvm.align = 16 : i64}) private(%own: memref<1xf32, 5>) kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
      %lane = gpu.thread_id x upper_bound 32
      %all = gpu.all_reduce add %x uniform {} : (f32) -> f32
      %most = gpu.all_reduce %x {
      ^bb0(%a: f32, %b: f32):
        %larger = arith.maximumf %a, %b : f32
        gpu.yield %larger : f32
      } : (f32) -> f32
      %some = gpu.subgroup_reduce mul %x cluster(size = 4, stride = 2) : (f32) -> f32
      gpu.warp_execute_on_lane_0(%lane)[32] {
      }
      %part = gpu.warp_execute_on_lane_0(%lane)[32] args(%x : f32) -> (vector<1xf32>) {
      ^bb0(%y: f32):
        %whole = vector.broadcast %y : f32 to vector<32xf32>
        gpu.yield %whole : vector<32xf32>
      }
      %filled = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xf32, "COp">
      gpu.return
    }
  }
  func.func @host(%n: index, %m: i64, %bytes: i32, %x: f32, %stream: !llvm.ptr) {
    %first = gpu.wait async
    %buffer, %made = gpu.alloc async [%first] (%n) : memref<?xf32>
    %ran = gpu.launch async [%first, %made] clusters(%cx, %cy, %cz) in (%ncx = %n, %ncy = %n, %ncz = %n) blocks(%bx, %by, %bz) in (%nbx = %n, %nby = %n, %nbz = %n) threads(%tx, %ty, %tz) in (%ntx = %n, %nty = %n, %ntz = %n) dynamic_shared_memory_size %bytes workgroup(%shared: memref<3xf32, 3>) private(%own: memref<1xf32, 5>) {
      gpu.printf "%d %d %d %d %d %d", %cx, %ncy, %bz, %nbx, %ty, %ntz : index, index, index, index, index, index
      gpu.terminator
    } {my.note}
    %called = gpu.launch_func async [%ran] @kernels::@sum blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    gpu.launch_func <%stream : !llvm.ptr> @compiled::@any clusters in (%m, %m, %m) blocks in (%m, %m, %m) threads in (%m, %m, %m) : i64 dynamic_shared_memory_size %bytes
    gpu.wait [%called]
    gpu.dealloc %buffer : memref<?xf32>
    return
  }
}
