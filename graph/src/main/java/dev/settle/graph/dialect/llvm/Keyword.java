package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.Arrays;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.impl.list.mutable.FastList;

/**
 * An attribute that a custom form gives as an optional keyword. Its first choice is the default,
 * which is {@code -} if it has no keyword.
 */
enum Keyword {
  LINKAGE(
      "linkage",
      "#llvm.linkage",
      """
      external available_externally linkonce linkonce_odr weak weak_odr appending internal private
      extern_weak common"""),
  VISIBILITY("visibility_", "", "- hidden protected"),
  UNNAMED_ADDRESS("unnamed_addr", "", "- local_unnamed_addr unnamed_addr"),
  TAIL_CALL("TailCallKind", "#llvm.tailcallkind", "none tail musttail notail"),
  CONVENTION(
      "CConv",
      "#llvm.cconv",
      """
      ccc fastcc coldcc cc_10 cc_11 anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc
      tailcc cfguard_checkcc swifttailcc x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc
      arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc ptx_kernelcc ptx_devicecc spir_funccc
      spir_kernelcc intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc hhvmcc hhvm_ccc x86_intrcc
      avr_intrcc avr_builtincc amdgpu_vscc amdgpu_gscc amdgpu_cscc amdgpu_kernelcc x86_regcallcc
      amdgpu_hscc msp430_builtincc amdgpu_lscc amdgpu_escc aarch64_vectorcallcc
      aarch64_sve_vectorcallcc wasm_emscripten_invokecc amdgpu_gfxcc m68k_intrcc""");

  final String attribute;

  /** The name of the attribute's class, or nothing if it is the number of the choice. */
  private final String wrapper;

  @SuppressWarnings("ImmutableEnumChecker") // It does not know the immutable lists of this library.
  private final ImmutableList<String> choices;

  Keyword(String attribute, String wrapper, String choices) {
    this.attribute = attribute;
    this.wrapper = wrapper;
    this.choices = FastList.newListWith(choices.split("\\s+")).toImmutable();
  }

  /** Reads the keyword, if one is next, and sets the attribute either way. */
  void parse(OpParser parser) {
    Tokens in = parser.tokens();
    int choice = in.isAtWord() ? choices.detectIndex(in::accept) : 0;
    parser.set(attribute, valueOf(Math.max(choice, 0)));
  }

  /** Returns the op's choice, or nothing if its attribute is none of them. */
  Optional<String> of(Op op) {
    Optional<Attribute> value = op.attributes().get(attribute);
    for (int i = 0; i < choices.size(); i++) {
      if (value.isEmpty() || value.get().equals(valueOf(i))) {
        return Optional.of(choices.get(i));
      }
    }
    return Optional.empty();
  }

  /** Returns whether the keyword can say all of each attribute. */
  static boolean canSay(Op op, Keyword... keywords) {
    return Arrays.stream(keywords).allMatch(keyword -> keyword.canSay(op));
  }

  private boolean canSay(Op op) {
    // To MLIR this one has no default, though its parser always sets it.
    boolean isMissing = this == UNNAMED_ADDRESS && !op.attributes().has(attribute);
    return !isMissing && of(op).isPresent();
  }

  /** Prints a blank and the keyword, unless it is the default. */
  void print(OpPrinter out, Op op) {
    of(op).filter(choice -> !choice.equals(choices.get(0))).ifPresent(it -> out.add(" " + it));
  }

  private Attribute valueOf(int choice) {
    return wrapper.isEmpty()
        ? Attribute.of(choice, Types.I64)
        : new Attribute.Opaque(wrapper + "<" + choices.get(choice) + ">");
  }
}
