package dev.settle.tensorflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.shape.TfShapes;
import dev.settle.graph.shape.ShapeRules;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.TensorFact;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tensorflow.proto.OpDef;

/** Every shape rule on random operands and attributes, most of which do not fit its op. */
class ShapeRulesTest {
  private static final int TRIES = Integer.getInteger("settle.tries", 200);
  private static final Type TENSOR = Type.unranked(Types.I64);
  private static final long[] NUMBERS = {-2, -1, 0, 0, 1, 1, 1, 2, 2, 2, 3, 4, Long.MAX_VALUE};

  private final Random random = new Random(1);

  @Test
  void noRuleThrowsAndEachIsMonotone() {
    Map<String, String> faults = new TreeMap<>();
    List<String> names =
        OpRegistry.standard().names().stream()
            .filter(name -> TfShapes.of("tf." + name).isPresent())
            .sorted()
            .toList();
    for (String name : names) {
      OpDef definition = OpRegistry.standard().find(name).orElseThrow();
      Builder builder = Builder.function(new OpGraph(), "f");
      for (int i = 0; i < TRIES; i++) {
        Op op = op(builder, definition);
        Value result = op.result(random.nextInt(op.resultCount()));
        List<TensorFact> exact = Stream.generate(this::fact).limit(op.operandCount()).toList();
        List<TensorFact> vague = exact.stream().map(this::blurred).toList();
        TensorFact fromExact = ShapeRules.infer(result, exact::get);
        TensorFact fromVague = ShapeRules.infer(result, vague::get);
        if (!TensorFact.LATTICE.leq(fromExact, fromVague)) {
          faults.put(
              name, exact + " gives " + fromExact + ", but " + vague + " gives " + fromVague);
        }
      }
    }
    assertEquals(Map.of(), faults);
    assertTrue(names.size() > 400);
  }

  private Op op(Builder builder, OpDef definition) {
    Map<String, Attribute> attributes = new TreeMap<>();
    for (OpDef.AttrDef attribute : definition.getAttrList()) {
      switch (attribute.getType()) {
        case "int" -> attributes.put(attribute.getName(), Attribute.of(number(), Types.I64));
        case "bool" -> attributes.put(attribute.getName(), Attribute.of(random.nextBoolean()));
        case "list(int)" ->
            attributes.put(
                attribute.getName(),
                Attribute.array(
                    LongStream.of(numbers(4)).mapToObj(n -> Attribute.of(n, Types.I64)).toList()));
        default -> {}
      }
    }
    List<Value> operands = new ArrayList<>();
    for (int i = definition.getInputArgCount() + random.nextInt(2); i > 0; i--) {
      operands.add(builder.block().addArgument(TENSOR));
    }
    List<Type> results = Collections.nCopies(definition.getOutputArgCount() + 1, TENSOR);
    Op op = builder.op("tf." + definition.getName(), operands).build(results);
    op.setAttributes(Attributes.of(attributes));
    return op;
  }

  private TensorFact fact() {
    return switch (random.nextInt(5)) {
      case 0 -> TensorFact.scalar(number());
      case 1 -> TensorFact.vector(numbers(random.nextInt(5)));
      case 2 -> TensorFact.of(PartialShape.of(2, 2), numbers(4));
      case 3 -> TensorFact.of(PartialShape.SCALAR).holding(shaped(), number());
      default -> shaped();
    };
  }

  private TensorFact shaped() {
    return TensorFact.of(PartialShape.of(numbers(random.nextInt(5))));
  }

  /** Returns a fact that says no more than the given one. */
  private TensorFact blurred(TensorFact fact) {
    return switch (random.nextInt(6)) {
      case 0 -> fact.join(fact());
      case 1 -> fact.join(TensorFact.of(fact.shape(), numbers(fact.values().length)));
      case 2 -> fact.join(TensorFact.of(PartialShape.of(numbers(fact.shape().sizes().length))));
      default -> fact;
    };
  }

  private long[] numbers(int count) {
    return LongStream.generate(this::number).limit(count).toArray();
  }

  private long number() {
    return NUMBERS[random.nextInt(NUMBERS.length)];
  }
}
