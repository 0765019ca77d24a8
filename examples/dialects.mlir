// Small programs in MLIR's own dialects, one in each part. Read it with --split-input-file.

// A linear layer on tensors, as a front end emits it.
#pointwise = affine_map<(d0, d1) -> (d0, d1)>
#row = affine_map<(d0, d1) -> (d1)>
module attributes {model.name = "layer"} {
  func.func @layer(%x: tensor<?x8xf32>, %w: tensor<4x8xf32>) -> (tensor<?x4xf32>, tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %zero = arith.constant 0.0 : f32
    %bias = arith.constant dense<[0.5, -1.0, 2.5e-01, 0.0]> : tensor<4xf32>
    %n = tensor.dim %x, %c0 : tensor<?x8xf32>
    %room = tensor.empty() : tensor<8x4xf32>
    %wt = linalg.transpose ins(%w : tensor<4x8xf32>) outs(%room : tensor<8x4xf32>) permutation = [1, 0]
    %empty = tensor.empty(%n) : tensor<?x4xf32>
    %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x4xf32>) -> tensor<?x4xf32>
    %product = linalg.matmul ins(%x, %wt : tensor<?x8xf32>, tensor<8x4xf32>) outs(%zeros : tensor<?x4xf32>) -> tensor<?x4xf32>
    %y = linalg.generic {indexing_maps = [#pointwise, #row, #pointwise], iterator_types = ["parallel", "parallel"]}
        ins(%product, %bias : tensor<?x4xf32>, tensor<4xf32>) outs(%empty : tensor<?x4xf32>) {
    ^bb0(%p: f32, %b: f32, %unused: f32):
      %sum = arith.addf %p, %b fastmath<fast> : f32
      %exp = math.exp %sum : f32
      %positive = arith.cmpf ogt, %sum, %zero : f32
      %elu = arith.select %positive, %sum, %exp : f32
      linalg.yield %elu : f32
    } -> tensor<?x4xf32>
    %wide = linalg.broadcast ins(%bias : tensor<4xf32>) outs(%empty : tensor<?x4xf32>) dimensions = [0]
    %z = linalg.add ins(%y, %wide : tensor<?x4xf32>, tensor<?x4xf32>) outs(%empty : tensor<?x4xf32>) -> tensor<?x4xf32>
    %column = bufferization.alloc_tensor(%n) : tensor<?xf32>
    %sums = linalg.reduce { arith.addf } ins(%z : tensor<?x4xf32>) outs(%column : tensor<?xf32>) dimensions = [1]
    return %z, %sums : tensor<?x4xf32>, tensor<?xf32>
  }

  func.func @convolve(%image: tensor<1x6x6x1xf32>, %filter: tensor<3x3x1x2xf32>, %out: tensor<1x6x6x2xf32>) -> tensor<?xf32> {
    %zero = arith.constant 0.0 : f32
    %c1 = arith.constant 1 : index
    %padded = tensor.pad %image low[0, 1, 1, 0] high[0, 1, 1, 0] {
    ^bb0(%n: index, %h: index, %w: index, %c: index):
      tensor.yield %zero : f32
    } : tensor<1x6x6x1xf32> to tensor<1x8x8x1xf32>
    %y = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
        ins(%padded, %filter : tensor<1x8x8x1xf32>, tensor<3x3x1x2xf32>) outs(%out : tensor<1x6x6x2xf32>) -> tensor<1x6x6x2xf32>
    %flat = tensor.collapse_shape %y [[0, 1, 2, 3]] : tensor<1x6x6x2xf32> into tensor<72xf32>
    %head = tensor.extract_slice %flat[%c1] [8] [1] : tensor<72xf32> to tensor<8xf32>
    %moved = tensor.insert_slice %head into %flat[0] [8] [1] : tensor<8xf32> into tensor<72xf32>
    %square = tensor.expand_shape %head [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
    %corner = tensor.extract %square[%c1, %c1] : tensor<2x4xf32>
    %marked = tensor.insert %corner into %moved[%c1] : tensor<72xf32>
    %result = tensor.cast %marked : tensor<72xf32> to tensor<?xf32>
    return %result : tensor<?xf32>
  }
}

// -----

// Loops over buffers, and their vector form.
memref.global "private" constant @weights : memref<4xf32> = dense<[1.0, 2.0, 2.0, 1.0]>
func.func private @printMemrefF32(memref<*xf32>)

func.func @smooth(%in: memref<?x64xf32>, %rows: index) {
  %zero = arith.constant 0.0 : f32
  %weights = memref.get_global @weights : memref<4xf32>
  %out = memref.alloc(%rows) {alignment = 64 : i64} : memref<?x64xf32>
  affine.parallel (%i) = (0) to (symbol(%rows)) {
    affine.for %j = 0 to 60 step 2 {
      %sum = affine.for %k = 0 to 4 iter_args(%partial = %zero) -> f32 {
        %at = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%j, %k)
        %x = affine.load %in[%i, %at] : memref<?x64xf32>
        %w = affine.load %weights[%k] : memref<4xf32>
        %next = math.fma %x, %w, %partial : f32
        affine.yield %next : f32
      }
      affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%j) {
        affine.store %sum, %out[%i, %j floordiv 2] : memref<?x64xf32>
      }
    }
  }
  %any = memref.cast %out : memref<?x64xf32> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  memref.dealloc %out : memref<?x64xf32>
  return
}

func.func @scale(%a: memref<?xf32>, %b: memref<?xf32>, %factor: f32) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<8xf32>
  %n = memref.dim %a, %c0 : memref<?xf32>
  %factors = vector.broadcast %factor : f32 to vector<8xf32>
  %total = scf.for %i = %c0 to %n step %c8 iter_args(%sums = %zeros) -> vector<8xf32> {
    %left = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%i)[%n]
    %mask = vector.create_mask %left : vector<8xi1>
    %x = vector.transfer_read %a[%i], %zero {in_bounds = [false]} : memref<?xf32>, vector<8xf32>
    %old = vector.maskedload %b[%i], %mask, %zeros : memref<?xf32>, vector<8xi1>, vector<8xf32> into vector<8xf32>
    %y = vector.fma %x, %factors, %old : vector<8xf32>
    vector.transfer_write %y, %b[%i] : vector<8xf32>, memref<?xf32>
    %next = arith.addf %sums, %y : vector<8xf32>
    scf.yield %next : vector<8xf32>
  }
  %sum = vector.reduction <add>, %total : vector<8xf32> into f32
  %first = vector.extract %total[0] : f32 from vector<8xf32>
  %marked = vector.insert %sum, %total[7] : f32 into vector<8xf32>
  %kept = memref.alloca() : memref<8xf32>
  vector.store %marked, %kept[%c0] : memref<8xf32>, vector<8xf32>
  %again = vector.load %kept[%c0] : memref<8xf32>, vector<8xf32>
  %tile = vector.shape_cast %again : vector<8xf32> to vector<2x4xf32>
  vector.print %tile : vector<2x4xf32>
  %window = memref.subview %a[%c8] [8] [1] : memref<?xf32> to memref<8xf32, strided<[1], offset: ?>>
  memref.copy %kept, %window : memref<8xf32> to memref<8xf32, strided<[1], offset: ?>>
  memref.store %first, %b[%c0] : memref<?xf32>
  return
}

// -----

// Scalar code with something to fold.
func.func @fold(%x: i32, %z: complex<f32>) -> (i32, f32) {
  %two = arith.constant 2 : i32
  %half = arith.constant 0.5 : f32
  %three = index.constant 3
  %six = index.add %three, %three
  %narrow = arith.index_cast %six : index to i32
  %twelve = arith.muli %narrow, %two overflow<nsw> : i32
  %real = arith.sitofp %twelve : i32 to f32
  %halved = arith.mulf %real, %half : f32
  %root = math.sqrt %halved : f32
  %small = arith.cmpi slt, %x, %twelve : i32
  %y = scf.if %small -> i32 {
    %rest = arith.remsi %x, %two : i32
    scf.yield %rest : i32
  } else {
    %shifted = arith.shrui %x, %two : i32
    %masked = arith.andi %shifted, %twelve : i32
    scf.yield %masked : i32
  }
  cf.assert %small, "too large"
  cf.cond_br %small, ^done(%root : f32), ^other
^other:
  %size = complex.abs %z : complex<f32>
  %undefined = ub.poison : f32
  %any = arith.divf %size, %undefined : f32
  cf.br ^done(%any : f32)
^done(%result: f32):
  return %y, %result : i32, f32
}

// -----

// A kernel and its launch.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @double(%data: memref<64xf32>) kernel {
      %i = gpu.thread_id x
      %x = memref.load %data[%i] : memref<64xf32>
      %y = arith.addf %x, %x : f32
      gpu.barrier
      memref.store %y, %data[%i] : memref<64xf32>
      gpu.return
    }
  }

  func.func @main() {
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    %data = gpu.alloc host_shared () : memref<64xf32>
    gpu.launch_func @kernels::@double blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1) args(%data : memref<64xf32>)
    gpu.dealloc %data : memref<64xf32>
    return
  }
}

// -----

// What lowering ends with.
llvm.mlir.global internal constant @format("%d\0A\00") {addr_space = 0 : i32}
llvm.func @printf(!llvm.ptr, ...) -> i32

llvm.func @count(%list: !llvm.struct<(ptr, i64)>) -> i64 {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %items = llvm.extractvalue %list[0] : !llvm.struct<(ptr, i64)>
  %length = llvm.extractvalue %list[1] : !llvm.struct<(ptr, i64)>
  %last = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.br ^test(%zero : i64)
^test(%i: i64):
  %more = llvm.icmp "slt" %i, %length : i64
  llvm.cond_br %more, ^body, ^end
^body:
  %at = llvm.getelementptr %items[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %item = llvm.load %at : !llvm.ptr -> i32
  llvm.store %item, %last : i32, !llvm.ptr
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %written = llvm.call @printf(%format, %item) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  %next = llvm.add %i, %one : i64
  llvm.br ^test(%next : i64)
^end:
  llvm.return %i : i64
}
