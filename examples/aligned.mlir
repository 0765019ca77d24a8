// The loop runs only if %x is a multiple of 16.
func.func @main(%x: index, %n: index) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %sixteen = arith.constant 16 : index
  %rest = arith.remui %x, %sixteen : index
  %aligned = arith.cmpi eq, %rest, %zero : index
  scf.if %aligned {
    %start = arith.addi %x, %four : index
    scf.for %i = %start to %n step %sixteen {
      %lane = arith.remui %i, %sixteen : index
    }
  }
  return
}
