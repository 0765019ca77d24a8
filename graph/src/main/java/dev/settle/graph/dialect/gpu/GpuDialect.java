package dev.settle.graph.dialect.gpu;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.TypeText;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.dialect.ods.Parts;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.thread.Divergence;
import dev.settle.graph.verify.OpRule;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Kernels, their launches, and what their threads can ask and do. */
public final class GpuDialect extends OdsDialect {
  static final String FUNC = "gpu.func";
  static final String LAUNCH = "gpu.launch";
  static final String FIRST_LANE = "gpu.warp_execute_on_lane_0";
  static final String YIELD = "gpu.yield";

  private static final Pattern MATRIX =
      Pattern.compile("!gpu\\.mma_matrix<\\d+ ?x ?\\d+ ?x ?(\\w+),");

  /** Loads the dialect's table. */
  public GpuDialect() {
    super("gpu");
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return super.rule(opName).map(rule -> GpuRules.extend(rule, opName));
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return GpuFlows.of(opName);
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return opName.equals(LAUNCH)
        ? Optional.of(new GpuRanges.LaunchIds())
        : GpuRanges.ofQuery(opName);
  }

  @Override
  protected Optional<Directive> directive(String name) {
    return GpuDirectives.of(name, this);
  }

  /** What fills a matrix has the type of its elements: {@code !gpu.mma_matrix<8x8xf16, "AOp">}. */
  @Override
  protected void inferTypes(Parts parts) {
    if (parts.opName().equals("gpu.subgroup_mma_constant_matrix")) {
      Matcher matrix = MATRIX.matcher(parts.slot("res").types().get(0).toString());
      if (matrix.lookingAt()) {
        parts.slot("value").addType(TypeText.type(matrix.group(1)));
      }
    }
  }

  @Override
  public boolean parse(OpParser parser) {
    switch (parser.name()) {
      case FUNC -> GpuForms.parseFunction(parser);
      case LAUNCH -> LaunchForm.parse(parser);
      case FIRST_LANE -> GpuForms.parseFirstLane(parser);
      default -> {
        return super.parse(parser);
      }
    }
    return true;
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return switch (op.name()) {
      case FUNC -> GpuForms.printFunction(out, op);
      case LAUNCH -> LaunchForm.print(out, op);
      case FIRST_LANE -> GpuForms.printFirstLane(out, op);
      default -> super.print(out, op);
    };
  }

  @Override
  public Divergence divergence(Value value) {
    return GpuThreads.of(value);
  }

  @Override
  public boolean launchesThreads(Op op) {
    return op.is(LAUNCH) || op.is("gpu.launch_func");
  }

  @Override
  public boolean isDeviceFunction(Func function) {
    return !function.op().attributes().has(GpuForms.KERNEL);
  }
}
