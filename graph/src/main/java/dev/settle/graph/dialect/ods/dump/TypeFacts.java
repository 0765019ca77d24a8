package dev.settle.graph.dialect.ods.dump;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognizes the lines of C++ by which ODS builds a type, or derives one from another. */
final class TypeFacts {
  private static final Pattern INTEGER =
      Pattern.compile("\\$_builder\\.get(?:IntegerType\\(|I)(\\d+)(?:Type\\()?(?:, ?(.*))?\\)");
  private static final Pattern BUILTIN =
      Pattern.compile(
          "\\$_builder\\.get(?:Type<[\\w:]*?)?(Index|None|B?F\\d+|B?Float\\d+)Type>?\\(\\)");
  private static final Pattern OF_CLASS =
      Pattern.compile(
          "\\$_builder\\.getType<([\\w:]+)>\\(0?\\)|([\\w:]+)::get\\(\\$_builder.getContext\\(\\)\\)");
  private static final Pattern GETTER =
      Pattern.compile("[\\w:]*cast<[\\w:]+>\\(\\$_self\\)(?:\\.(\\w+)\\(\\))?");
  private static final Pattern CALL = Pattern.compile("[\\w:]*?(\\w+)\\((.*)\\)");

  /** The types that are written in C++ alone, so that no dump has their names. */
  private static final Map<String, String> UNDECLARED =
      Map.of(
          "gpu::AsyncTokenType", "!gpu.async.token",
          "gpu::SparseSpMatHandleType", "!gpu.sparse.spmat_handle",
          "gpu::SparseDnTensorHandleType", "!gpu.sparse.dntensor_handle",
          "gpu::SparseSpGEMMOpHandleType", "!gpu.sparse.spgemmop_handle",
          "LLVM::LLVMTokenType", "!llvm.token",
          "LLVM::LLVMPointerType", "!llvm.ptr");

  private static final Map<String, String> STEPS =
      Map.of(
          "getElementType", "element",
          "getElementTypeOrSelf", "scalar",
          "getValueType", "parameter",
          "getInputs", "inputs",
          "getResults", "results",
          "getI1SameShape", "truth",
          "getPointeeType", "pointee",
          "getPointerTypeSameShape", "pointer");

  private final Map<String, String> namesByClass = new HashMap<>(UNDECLARED);

  TypeFacts(JsonNode dump) {
    for (Def type : Def.all(dump, "TypeDef")) {
      if (!type.text("mnemonic").isEmpty() && !type.get("dialect").text("name").equals("builtin")) {
        namesByClass.put(
            key(type.text("cppType")),
            "!" + type.get("dialect").text("name") + "." + type.text("mnemonic"));
      }
    }
  }

  private static String key(String cppClass) {
    return cppClass.replaceFirst("^(::)?(mlir::)?", "");
  }

  /** Returns the name that starts each type that meets a constraint, or an empty string. */
  String prefix(Def constraint) {
    return namesByClass.getOrDefault(key(constraint.text("cppType")), "");
  }

  /** Returns the only type that meets a constraint, or an empty string. */
  String buildable(Def constraint) {
    String call = constraint.text("builderCall");
    Matcher integer = INTEGER.matcher(call);
    if (integer.matches()) {
      String isSigned = integer.group(2);
      if (isSigned == null) {
        return "i" + integer.group(1);
      }
      return (isSigned.endsWith("true") ? "si" : "ui") + integer.group(1);
    }
    Matcher builtin = BUILTIN.matcher(call);
    if (builtin.matches()) {
      return builtin.group(1).replace("Float", "F").toLowerCase(Locale.ROOT);
    }
    Matcher ofClass = OF_CLASS.matcher(call);
    if (!ofClass.matches()) {
      return "";
    }
    return namesByClass.getOrDefault(key(ofClass.group(ofClass.group(1) == null ? 2 : 1)), "");
  }

  /** Returns the steps of a {@code TypesMatchWith}, first to last, or "unknown" among them. */
  static String steps(String transformer) {
    if (transformer.startsWith("SmallVector<Type") && transformer.contains("getNumElements()")) {
      return "elements";
    }
    String later = "";
    String inner = transformer;
    for (int i = 0; i < Def.DEEPEST; i++) {
      if (inner.equals("$_self")) {
        return later.strip();
      }
      Matcher getter = GETTER.matcher(inner);
      if (getter.matches()) {
        String step = getter.group(1) == null ? "" : STEPS.getOrDefault(getter.group(1), "unknown");
        return (step + later).strip();
      }
      Matcher call = CALL.matcher(inner);
      if (!call.matches() || !STEPS.containsKey(call.group(1))) {
        break;
      }
      later = " " + STEPS.get(call.group(1)) + later;
      inner = call.group(2);
    }
    return "unknown";
  }
}
