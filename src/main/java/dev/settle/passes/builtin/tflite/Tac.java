package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Trait;
import dev.settle.graph.dialect.core.FuncDialect;
import dev.settle.graph.dialect.tflite.TflDialect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The {@code tac.*} attributes, and the kinds of op that the passes tell apart. */
final class Tac {
  static final String DEVICE = "tac.device";
  static final String INFERENCE_TYPE = "tac.inference_type";
  static final String INTERFACE = "tac.interface_name";
  static final String COST = "tac.cost";
  static final String TOTAL_COST = "tac.total_cost";
  static final String SKIP = "tac.skip_target_annotation";
  static final String CALLEE = "callee";

  /** The device that runs whatever no other does. */
  static final String HOST = "CPU";

  private Tac() {}

  static Optional<String> device(Op op) {
    return op.attributes().text(DEVICE).filter(name -> !name.isEmpty()).map(Tac::deviceName);
  }

  static String deviceName(String written) {
    return written.strip().toUpperCase(Locale.ROOT);
  }

  static Optional<String> interfaceName(Op op) {
    return op.attributes().text(INTERFACE);
  }

  /** Returns whether the op is a raised function, or a call of one. */
  static boolean isSubgraph(Op op) {
    return interfaceName(op).isPresent() && (op.has(Trait.FUNCTION) || op.is(FuncDialect.CALL));
  }

  static boolean isSubgraphCall(Op op) {
    return op.is(FuncDialect.CALL) && isSubgraph(op);
  }

  /** Returns whether the op is work for a device, so that it needs support and has a cost. */
  static boolean isReal(Op op) {
    return !op.has(Trait.CONSTANT)
        && !op.has(Trait.TERMINATOR)
        && !op.has(Trait.FUNCTION)
        && !op.is(FuncDialect.CALL)
        && !TflDialect.isConversion(op);
  }

  /** Returns the real ops among {@code op} and all inside it. */
  static List<Op> realOps(Op op) {
    return op.preOrder().stream().filter(Tac::isReal).toList();
  }

  static void setCost(Op op, double cost) {
    op.setAttribute(COST, Attribute.Real.of((float) Math.min(cost, Float.MAX_VALUE)));
  }

  /** Returns the functions with a body that lie directly in a module. */
  static List<Func> functions(Op module) {
    return module.region(0).entry().ops().stream()
        .flatMap(op -> Func.of(op).filter(Func::hasBody).stream())
        .toList();
  }

  /** Returns a module's raised functions, by interface name, in text order. */
  static Map<String, List<Func>> subgraphs(Op module) {
    Map<String, List<Func>> byInterface = new LinkedHashMap<>();
    for (Op op : module.region(0).entry()) {
      if (op.has(Trait.FUNCTION)) {
        interfaceName(op)
            .map(name -> byInterface.computeIfAbsent(name, unused -> new ArrayList<>()))
            .ifPresent(functions -> functions.add(new Func(op)));
      }
    }
    return byInterface;
  }

  /** Returns the names that a module's ops have taken, in a set that the caller may add to. */
  static Set<String> symbols(Op module) {
    Set<String> names = new HashSet<>();
    for (Op op : module.region(0).entry()) {
      op.attributes().text(Func.SYMBOL_NAME).ifPresent(names::add);
    }
    return names;
  }

  /** Makes {@code function} the private version of an interface on a target, under a new name. */
  static void declare(Op function, String interfaceName, Target target, Set<String> symbols) {
    String usual = interfaceName + "_" + target.device() + "_" + target.type();
    String name = usual;
    for (int suffix = 1; !symbols.add(name); suffix++) {
      name = usual + "_" + suffix;
    }
    function.setAttribute(Func.SYMBOL_NAME, Text.of(name));
    function.setAttribute(Func.VISIBILITY, Text.of("private"));
    function.setAttribute(INTERFACE, Text.of(interfaceName));
    target.mark(function);
  }
}
