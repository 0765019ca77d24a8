package dev.settle.graph.dialect.tensor;

import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.dialect.ods.Parts;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.MemoryAccess.Kind;
import dev.settle.graph.handle.HandleSource;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Segments;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The ops between tensors and buffers. */
public final class BufferizationDialect extends OdsDialect {
  private static final String DEALLOC = "bufferization.dealloc";

  /** Loads the dialect's table. */
  public BufferizationDialect() {
    super("bufferization");
  }

  @Override
  public boolean parse(OpParser parser) {
    if (!parser.name().equals("bufferization.alloc_tensor")) {
      return super.parse(parser);
    }
    allocTensor(parser);
    return true;
  }

  /** Reads {@code (%size) copy(%source) size_hint = %hint : T}. */
  private static void allocTensor(OpParser parser) {
    Tokens in = parser.tokens();
    parser.parenthesizedOperands();
    int sizes = parser.operandCount();
    parser.typeRest(Types.INDEX);
    boolean copies = in.accept("copy");
    if (copies) {
      in.expect('(');
      parser.operand();
      in.expect(')');
    }
    boolean hasHint = in.accept("size_hint");
    if (hasHint) {
      in.expect('=');
      parser.operand();
    }
    parser.dictionary();
    Type type = parser.colonType();
    if (copies) {
      parser.typeNext(type);
    }
    parser.typeRest(Types.INDEX);
    parser.setResults(List.of(type));
    parser.set(Segments.OPERANDS, Segments.of(sizes, copies ? 1 : 0, hasHint ? 1 : 0));
  }

  @Override
  protected void inferTypes(Parts parts) {
    if (parts.opName().equals(DEALLOC)) {
      int retained = parts.slot("retained").size();
      parts.slot("updatedConditions").addTypes(Collections.nCopies(retained, Types.I1));
    }
  }

  @Override
  public Optional<List<MemoryAccess>> accesses(Op op) {
    if (!op.is("bufferization.materialize_in_destination") || op.operandCount() != 2) {
      return super.accesses(op);
    }
    Value destination = op.operand(1);
    return Optional.of(
        ShapedType.of(destination.type(), ShapedType.Kind.MEMREF).isPresent()
            ? List.of(MemoryAccess.of(Kind.WRITE, destination))
            : List.of());
  }

  @Override
  public Optional<HandleSource> source(Value handle) {
    return handle.owner().is("bufferization.clone")
        ? Optional.of(new HandleSource.Fresh())
        : super.source(handle);
  }
}
