// signal.json is what `llvm-tblgen --dump-json` prints for this file, less the records and fields
// that Settle does not read.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Signal : Dialect { let name = "signal"; }

def Signal_ScaleOp : Op<Signal, "scale", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$input, I32Attr:$factor, UnitAttr:$clipped);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input `by` $factor (`clipped` $clipped^)? attr-dict `:` type($input)";
}
