package dev.settle.passes.builtin;

import dev.settle.dataflow.Solution;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpKind;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowTable;
import dev.settle.graph.fold.Folds;
import dev.settle.passes.builtin.support.TfOps;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the constant ops that stand in for values: one for each constant and type in a function.
 */
final class ConstantPool {
  static final String FUNC_CONSTANT = "func.constant";
  private static final String ARITH_CONSTANT = "arith.constant";
  private static final String STABLEHLO_CONSTANT = "stablehlo.constant";
  private static final String VALUE = "value";

  private record Key(Block entry, Attribute constant, Type type) {
    // A record's own equals and hashCode are slow until the optimizing compiler has seen them.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && entry.equals(that.entry)
          && constant.equals(that.constant)
          && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      return 31 * entry.id() + constant.hashCode();
    }
  }

  private final Solution solution;
  private final Map<Key, Value> made = new HashMap<>();

  /** The op that holds a tensor: that of the framework which the program is written for. */
  private final String tensorKind;

  /** The tensors that {@code arith} holds in any case, as it did before. */
  private final Set<Attribute> arithLiterals = new HashSet<>();

  ConstantPool(Solution solution) {
    this.solution = solution;
    Set<OpKind> kinds = new HashSet<>();
    for (Op op : solution.graph().ops()) {
      kinds.add(op.kind());
      if (op.is(ARITH_CONSTANT) && op.result(0).type() instanceof Type.Tensor) {
        op.attributes().get(VALUE).ifPresent(arithLiterals::add);
      }
    }
    tensorKind = tensorKindOf(kinds.stream().map(OpKind::name).toList());
  }

  private static String tensorKindOf(List<String> opNames) {
    if (opNames.stream().anyMatch(name -> name.startsWith("tf.") || name.startsWith("tf_"))) {
      return TfOps.CONST;
    }
    boolean isStablehlo = opNames.stream().anyMatch(name -> name.startsWith("stablehlo."));
    return isStablehlo ? STABLEHLO_CONSTANT : ARITH_CONSTANT;
  }

  /** Replaces those of a block's values that are constant, and returns whether all were. */
  boolean replace(List<Value> values, Block block) {
    boolean all = true;
    for (int i = 0; i < values.size(); i++) {
      Value value = values.get(i);
      Optional<Attribute> constant = solution.get(Constants.ANALYSIS, value).value();
      if (constant.isPresent() && fits(constant.get(), value)) {
        Key key = new Key(entryFor(block), constant.get(), value.type());
        value.replaceUsesWith(made.computeIfAbsent(key, this::make));
      } else {
        all = false;
      }
    }
    return all;
  }

  /** Only TensorFlow lets a constant have a more exact type than its value. */
  private boolean fits(Attribute constant, Value value) {
    return tensorKind.equals(TfOps.CONST)
        || constant.valueType().map(value.type()::equals).orElse(true);
  }

  /** An op with no known flow, such as a function, may not let its regions see outer values. */
  private static Block entryFor(Block block) {
    FlowTable flows = FlowTable.of(block.graph());
    Region region = block.region();
    while (flows.get(region.owner()).isPresent() && !region.owner().has(Trait.ISOLATED)) {
      region = region.owner().block().region();
    }
    return region.entry();
  }

  private Value make(Key key) {
    return Builder.before(key.entry().first().orElseThrow())
        .op(kindOf(key))
        .with(VALUE, key.constant())
        .value(key.type());
  }

  private String kindOf(Key key) {
    if (key.constant().equals(Folds.POISON)) {
      return "ub.poison";
    }
    if (key.constant() instanceof Attribute.Symbol) {
      return FUNC_CONSTANT;
    }
    boolean isArith =
        !(key.type() instanceof Type.Tensor)
            || (arithLiterals.contains(key.constant())
                && key.constant().toString().endsWith(" : " + key.type()));
    return isArith ? ARITH_CONSTANT : tensorKind;
  }
}
