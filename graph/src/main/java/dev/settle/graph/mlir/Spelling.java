package dev.settle.graph.mlir;

import dev.settle.graph.OpGraph;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a file says that the IR has no place for, kept with the graph so that it prints again. */
final class Spelling {
  /** Each row has some known ops, and after a colon the attributes that are their properties. */
  private static final String KNOWN =
      """
      builtin.module: sym_name sym_visibility
      func.func: sym_name sym_visibility function_type arg_attrs res_attrs
      func.call: callee
      func.constant arith.constant: value
      arith.cmpi arith.cmpf: predicate
      cf.assert: msg
      cf.cond_br scf.parallel: operandSegmentSizes
      cf.switch: operandSegmentSizes case_operand_segments case_values
      scf.index_switch: cases
      scf.forall: operandSegmentSizes staticLowerBound staticUpperBound staticStep mapping
      tf_executor._SwitchN: num_outs
      tf_executor.Enter: frame_name is_constant parallel_iterations
      tf_device.launch tf_device.launch_func: device func
      tf_device.replicate: operandSegmentSizes n devices
      """;

  private final Map<String, Set<String>> properties = new HashMap<>();
  private final List<String> metadata = new ArrayList<>();

  private Spelling() {
    for (String row : KNOWN.strip().split("\n", -1)) {
      int colon = row.indexOf(':');
      for (String opName : row.substring(0, colon).split(" ", -1)) {
        addProperties(opName, List.of(row.substring(colon + 2).split(" ", -1)));
      }
    }
  }

  static Spelling of(OpGraph graph) {
    return graph.extension(Spelling.class, Spelling::new);
  }

  /** Notes that one kind of op has these attributes in its {@code <{...}>}. */
  void addProperties(String opName, Collection<String> keys) {
    properties.computeIfAbsent(opName, unused -> new HashSet<>()).addAll(keys);
  }

  Set<String> propertiesOf(String opName) {
    return properties.getOrDefault(opName, Set.of());
  }

  /** Notes a {@code {-# ... #-}} section, which holds the bytes of large constants. */
  void addMetadata(String section) {
    metadata.add(section);
  }

  List<String> metadata() {
    return metadata;
  }
}
