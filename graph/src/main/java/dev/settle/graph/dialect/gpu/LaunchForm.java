package dev.settle.graph.dialect.gpu;

import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.gpu.Launch.Level;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Parameter;
import dev.settle.graph.mlir.syntax.OpParser.Reference;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** The custom form of {@code gpu.launch}. */
final class LaunchForm {
  private static final String SHARED_MEMORY = "dynamic_shared_memory_size";

  /** The text has the levels in another order than the op. */
  private static final List<Level> WRITTEN = List.of(Level.CLUSTERS, Level.BLOCKS, Level.THREADS);

  private LaunchForm() {}

  static void parse(OpParser parser) {
    Tokens in = parser.tokens();
    if (in.accept("async")) {
      parser.setResults(List.of(GpuDirectives.TOKEN));
    }
    GpuDirectives.parseDependencies(parser).forEach(parser::addOperand);
    parser.typeRest(GpuDirectives.TOKEN);
    LongArrayList segments = LongArrayList.newListWith(parser.operandCount());

    Map<Level, List<Reference>> sizes = new EnumMap<>(Level.class);
    SortedMap<Integer, Parameter> byPosition = new TreeMap<>();
    for (Level level : WRITTEN) {
      boolean isGiven = level != Level.CLUSTERS || in.isAt(level.keyword());
      sizes.put(level, isGiven ? parseLevel(parser, level, byPosition) : List.of());
    }
    for (List<Reference> ofLevel : sizes.values()) {
      ofLevel.forEach(parser::addOperand);
      segments.addAll(LongArrayList.newWithNValues(Launch.RANK, ofLevel.isEmpty() ? 0 : 1));
    }
    parser.typeRest(Types.INDEX);

    boolean hasSharedMemory = in.accept(SHARED_MEMORY);
    if (hasSharedMemory) {
      parser.operand(Types.I32);
    }
    segments.add(hasSharedMemory ? 1 : 0);
    List<Parameter> parameters = new ArrayList<>(byPosition.values());
    parameters.addAll(Attributions.parse(parser));
    parser.region(parameters);
    parser.dictionary();
    parser.set(Segments.OPERANDS, Segments.of(segments.toArray()));
  }

  /**
   * Reads {@code blocks(%x, %y, %z) in (%nx = %a, %ny = %b, %nz = %c)}, and returns the operands.
   */
  private static List<Reference> parseLevel(
      OpParser parser, Level level, Map<Integer, Parameter> parameters) {
    Tokens in = parser.tokens();
    in.expect(level.keyword());
    for (int i = 0; i < Launch.RANK; i++) {
      in.expect(i == 0 ? '(' : ',');
      parameters.put(level.firstId + i, parser.parameter());
    }
    in.expect(')');
    in.expect("in");
    List<Reference> sizes = new ArrayList<>();
    for (int i = 0; i < Launch.RANK; i++) {
      in.expect(i == 0 ? '(' : ',');
      parameters.put(level.firstSize + i, parser.parameter());
      in.expect('=');
      sizes.add(parser.reference());
    }
    in.expect(')');
    return sizes;
  }

  static boolean print(OpPrinter out, Op op) {
    Launch launch = new Launch(op);
    if (!Attributions.canPrint(op) || !hasUsualTypes(launch)) {
      return false;
    }
    List<Value> dependencies = launch.dependencies().stream().map(Use::value).toList();
    boolean isAsync = op.resultCount() > 0;
    out.add(op.name()).add(isAsync || !dependencies.isEmpty() ? " " : "");
    GpuDirectives.printAsync(out, isAsync, dependencies);
    WRITTEN.stream().filter(launch.levels()::contains).forEach(it -> printLevel(out, launch, it));
    launch
        .sharedMemorySize()
        .forEach(size -> out.add(" " + SHARED_MEMORY + " ").value(size.value()));
    List<String> said = Attributions.print(out, op, launch.configurationArguments());
    said.add(Segments.OPERANDS);
    out.add(" ").body(op.region(0)).otherAttributes(op, said.toArray(String[]::new));
    return true;
  }

  /** The form has no place for these types. */
  private static boolean hasUsualTypes(Launch launch) {
    Op op = launch.op();
    List<Value> ids = op.region(0).entry().arguments().subList(0, launch.configurationArguments());
    return allAre(launch.dependencies(), GpuDirectives.TOKEN)
        && launch.levels().stream().allMatch(level -> allAre(launch.sizes(level), Types.INDEX))
        && allAre(launch.sharedMemorySize(), Types.I32)
        && ids.stream().allMatch(id -> id.type().equals(Types.INDEX))
        && op.results().stream().allMatch(token -> token.type().equals(GpuDirectives.TOKEN));
  }

  private static boolean allAre(List<Use> uses, Type type) {
    return uses.stream().allMatch(use -> use.value().type().equals(type));
  }

  private static void printLevel(OpPrinter out, Launch launch, Level level) {
    List<Value> arguments = launch.op().region(0).entry().arguments();
    List<Use> sizes = launch.sizes(level);
    out.add(" " + level.keyword() + "(");
    out.values(arguments.subList(level.firstId, level.firstId + Launch.RANK)).add(") in (");
    for (int i = 0; i < Launch.RANK; i++) {
      out.add(i == 0 ? "" : ", ").value(arguments.get(level.firstSize + i));
      out.add(" = ").value(sizes.get(i).value());
    }
    out.add(")");
  }
}
