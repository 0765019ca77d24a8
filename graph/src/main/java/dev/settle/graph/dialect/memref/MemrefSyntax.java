package dev.settle.graph.dialect.memref;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.affine.AffineParser;
import dev.settle.graph.dialect.scf.LoopSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.List;

/** The custom forms of {@code memref} that MLIR writes by hand, and phrases that others share. */
public final class MemrefSyntax {
  static final String SCOPE = "memref.alloca_scope";
  static final String SCOPE_END = "memref.alloca_scope.return";
  static final String ATOMIC = "memref.generic_atomic_rmw";
  static final String ATOMIC_END = "memref.atomic_yield";

  private MemrefSyntax() {}

  /** Reads what follows the op's name, or reads nothing and returns false. */
  static boolean read(OpParser parser) {
    switch (parser.name()) {
      case SCOPE -> {
        parser.setResults(parser.arrowTypes());
        parser.terminate(parser.region(), SCOPE_END);
        parser.dictionary();
      }
      case ATOMIC -> atomicUpdate(parser);
      case "memref.transpose" -> transpose(parser);
      case "memref.prefetch" -> {
        access(parser);
        prefetchHints(parser);
      }
      case "memref.dma_start" -> dmaStart(parser);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Reads {@code %m[%i, %j]}, and returns the index of the memref among the operands. */
  private static int access(OpParser parser) {
    int memref = parser.operandCount();
    parser.operand();
    parser.tokens().expect('[');
    parser.operands();
    parser.tokens().expect(']');
    return memref;
  }

  private static void atomicUpdate(OpParser parser) {
    access(parser);
    parser.tokens().expect(':');
    Type memref = memrefType(parser);
    parser.typeNext(memref);
    parser.typeRest(Types.INDEX);
    parser.setResults(List.of(ShapedType.elementOf(memref)));
    parser.region();
    parser.dictionary();
  }

  private static void transpose(OpParser parser) {
    parser.operand();
    parser.set("permutation", AffineParser.bareMap(parser.tokens()));
    parser.dictionary();
    parser.typeNext(parser.colonType());
    parser.tokens().expect("to");
    parser.setResults(List.of(parser.type()));
  }

  private static void dmaStart(OpParser parser) {
    Tokens in = parser.tokens();
    int source = access(parser);
    in.expect(',');
    int target = access(parser);
    in.expect(',');
    parser.operand();
    in.expect(',');
    int tag = access(parser);
    optionalStride(parser);
    typeBuffers(parser, source, target, tag);
  }

  /** Reads {@code , %stride, %length}, if a comma is next. MLIR also allows the comma alone. */
  public static void optionalStride(OpParser parser) {
    if (parser.tokens().accept(',')) {
      parser.operands();
    }
  }

  /** Reads a type that must be a memref. */
  public static Type memrefType(OpParser parser) {
    Type type = parser.type();
    if (ShapedType.of(type, ShapedType.Kind.MEMREF).isEmpty()) {
      throw parser.error("expected a memref type, but found '" + type + "'");
    }
    return type;
  }

  /**
   * Reads a colon and the types of the operands at the ascending {@code positions}. Every other
   * operand is an {@code index}. No operand may have a type yet.
   */
  public static void typeBuffers(OpParser parser, int... positions) {
    for (int position : positions) {
      parser.tokens().expect(position == positions[0] ? ':' : ',');
      while (parser.operandCount() - parser.untyped() < position) {
        parser.typeNext(Types.INDEX);
      }
      parser.typeNext(memrefType(parser));
    }
    parser.typeRest(Types.INDEX);
  }

  /** Reads the rest of a prefetch: {@code , read, locality<3>, data : memref<8xf32>}. */
  public static void prefetchHints(OpParser parser) {
    Tokens in = parser.tokens();
    in.expect(',');
    parser.set("isWrite", Attribute.of(in.choice(List.of("read", "write")) == 1));
    in.expect(',');
    in.expect("locality");
    in.expect('<');
    parser.set("localityHint", new Attribute.Int(parser.integer(Types.I32), Types.I32));
    in.expect('>');
    in.expect(',');
    parser.set("isDataCache", Attribute.of(in.choice(List.of("instr", "data")) == 1));
    parser.dictionary();
    typeBuffers(parser, 0);
  }

  /** Prints a scope, or prints nothing and returns false. */
  static boolean print(OpPrinter out, Op op) {
    if (!op.is(SCOPE)) {
      return false;
    }
    LoopSyntax.printResults(out.add(SCOPE), op).add(" ");
    out.bodyWithImpliedEnd(op.region(0)).otherAttributes(op);
    return true;
  }
}
