// A dialect that uses each element of an assembly format. demo.json is what
// `llvm-tblgen --dump-json` prints for it, less the records and fields that Settle does not read.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/Properties.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Demo : Dialect { let name = "demo"; }
class Demo_Op<string name, list<Trait> traits = []> : Op<Demo, name, traits>;

def Mode : I32EnumAttr<"Mode", "",
  [I32EnumAttrCase<"Up", 0, "up">, I32EnumAttrCase<"Down", 1, "way-down">]>;
def Flags : I32BitEnumAttr<"Flags", "",
  [I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"a", 0>, I32BitEnumAttrCaseBit<"b", 1>]>;
def Axis : I32EnumAttr<"Axis", "", [I32EnumAttrCase<"x", 0>, I32EnumAttrCase<"y", 1>]> {
  let genSpecializedAttr = 0;
}
def AxisAttr : EnumAttr<Demo, Axis, "axis">;
def TileAttr : AttrDef<Demo, "Tile"> {
  let mnemonic = "tile";
  let parameters = (ins "int":$size);
  let assemblyFormat = "`<` $size `>`";
}
def Box : TypeDef<Demo, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "Type":$content);
  let assemblyFormat = "`<` $content `>`";
}
def Token : TypeDef<Demo, "Token"> { let mnemonic = "token"; }

def Demo_FuncOp : Demo_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Demo_ReturnOp : Demo_Op<"return", [Pure, HasParent<"FuncOp">, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}
def Demo_CallOp : Demo_Op<"call", [CallOpInterface]> {
  let arguments = (ins FlatSymbolRefAttr:$target, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = "$target `(` operands `)` attr-dict `:` functional-type(operands, results)";
}
def Demo_ConstOp : Demo_Op<"const", [Pure, ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
}
def Demo_RoundOp : Demo_Op<"round", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$input, DefaultValuedAttr<Mode, "Mode::Up">:$mode,
                       OptionalAttr<Flags>:$flags, UnitAttr:$fast);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $input ($mode^)? (`flags` $flags^)? (`fast` $fast^) : (`slow`)? attr-dict `:` type($input)
  }];
}
def Demo_LaunchOp : Demo_Op<"launch", [AttrSizedOperandSegments]> {
  let arguments = (ins Optional<I1>:$guard, Variadic<Index>:$sizes, UnitAttr:$wait,
                       OptionalAttr<F32Attr>:$share, OptionalAttr<StrAttr>:$label);
  let results = (outs Token:$done);
  let assemblyFormat = [{
    oilist(`sizes` `(` $sizes `)` | `if` $guard | `wait` $wait | `share` $share | `as` $label)
    attr-dict
  }];
}
def Demo_PackOp : Demo_Op<"pack"> {
  let arguments = (ins VariadicOfVariadic<AnyType, "counts">:$rows, DenseI32ArrayAttr:$counts,
                       AxisAttr:$axis, TileAttr:$tile, TileAttr:$outer, DenseBoolArrayAttr:$mask);
  let results = (outs Box:$box);
  let assemblyFormat = [{
    $axis $tile qualified($outer) $mask $rows attr-dict `:` type($rows) `->` type($box)
  }];
}
def Demo_MoveOp : Demo_Op<"move", [TypesMatchWith<"", "from", "old",
    "::llvm::cast<MemRefType>($_self).getElementType()">]> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead, MemFree]>:$from);
  let results = (outs AnyType:$old, Res<AnyMemRef, "", [MemAlloc]>:$to);
  let assemblyFormat = "$from attr-dict `:` type($from) `to` type($to)";
}
def Demo_EndOp : Demo_Op<"end", [Pure, Terminator]> { let assemblyFormat = "attr-dict"; }
def Demo_TryOp : Demo_Op<"try", [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"EndOp">]> {
  let regions = (region AnyRegion:$cleanup, AnyRegion:$body);
  let assemblyFormat = "attr-dict-with-keyword $body (`finally` $cleanup^)?";
}
def Demo_JumpOp : Demo_Op<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$last, VariadicSuccessor<AnySuccessor>:$others);
  let assemblyFormat = "`[` $others `]` `or` $last attr-dict";
}
def Demo_TuneOp : Demo_Op<"tune"> {
  let arguments = (ins I64Prop:$level, I32Prop:$depth);
  let assemblyFormat = "$level prop-dict attr-dict";
}
def Demo_SliceOp : Demo_Op<"slice"> {
  let arguments = (ins Variadic<Index>:$offsets, DenseI64ArrayAttr:$fixed);
  let assemblyFormat = "custom<DynamicIndexList>($offsets, $fixed) attr-dict";
}
def Demo_PickOp : Demo_Op<"pick"> {
  let arguments = (ins DenseI64ArrayAttr:$cases);
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
  let assemblyFormat = "attr-dict custom<SwitchCases>($cases, $bodies)";
}
def Demo_OwnOp : Demo_Op<"own"> {
  let arguments = (ins I32Attr:$n);
  let assemblyFormat = "custom<SwitchCases>($n) attr-dict";
}
def Demo_ByHandOp : Demo_Op<"by_hand"> { let hasCustomAssemblyFormat = 1; }
def Demo_InferOp : Demo_Op<"infer", [InferTypeOpInterface]> {
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict";
}
