package dev.settle.graph.dialect.installed;

import dev.settle.graph.DialectLoader;
import dev.settle.graph.InputException;
import dev.settle.graph.Trait;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.dialect.affine.AffineDialect;
import dev.settle.graph.dialect.core.ArithDialect;
import dev.settle.graph.dialect.core.BuiltinDialect;
import dev.settle.graph.dialect.core.CfDialect;
import dev.settle.graph.dialect.core.ComplexDialect;
import dev.settle.graph.dialect.core.FuncDialect;
import dev.settle.graph.dialect.core.IndexDialect;
import dev.settle.graph.dialect.core.MathDialect;
import dev.settle.graph.dialect.core.UbDialect;
import dev.settle.graph.dialect.gpu.GpuDialect;
import dev.settle.graph.dialect.linalg.LinalgDialect;
import dev.settle.graph.dialect.llvm.LlvmDialect;
import dev.settle.graph.dialect.memref.MemrefDialect;
import dev.settle.graph.dialect.scf.ScfDialect;
import dev.settle.graph.dialect.stablehlo.ChloDialect;
import dev.settle.graph.dialect.stablehlo.SdyDialect;
import dev.settle.graph.dialect.stablehlo.StablehloDialect;
import dev.settle.graph.dialect.tensor.BufferizationDialect;
import dev.settle.graph.dialect.tensor.TensorDialect;
import dev.settle.graph.dialect.tensorflow.TfDeviceDialect;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.graph.dialect.tensorflow.TfExecutorDialect;
import dev.settle.graph.dialect.tensorflow.TfTypeDialect;
import dev.settle.graph.dialect.tflite.TflDialect;
import dev.settle.graph.dialect.vector.VectorDialect;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Loads one of Settle's dialects when it is first used, and looks for others among the services.
 */
public final class InstalledDialects implements DialectLoader {
  private final Map<String, Dialect> shipped = new ConcurrentHashMap<>();
  private @Nullable Map<String, Dialect> provided;

  /** Called by {@link ServiceLoader}. */
  public InstalledDialects() {}

  @Override
  public Optional<Dialect> load(String namespace) {
    Dialect dialect = shipped.get(namespace);
    if (dialect == null) {
      dialect = shipped.computeIfAbsent(namespace, InstalledDialects::create);
    }
    return Optional.ofNullable(dialect == null ? services().get(namespace) : dialect);
  }

  @Override
  public List<Dialect> provided() {
    return List.copyOf(services().values());
  }

  @Override
  public String standardOp(Trait trait) {
    return switch (trait) {
      case FUNCTION -> FuncDialect.FUNC;
      case RETURN -> FuncDialect.RETURN;
      case CALL -> FuncDialect.CALL;
      case CONSTANT -> ArithDialect.CONSTANT;
      default -> throw new IllegalArgumentException("no op is the standard one for " + trait);
    };
  }

  private static @Nullable Dialect create(String namespace) {
    return switch (namespace) {
      case "builtin" -> new BuiltinDialect();
      case "func" -> new FuncDialect();
      case "arith" -> new ArithDialect();
      case "cf" -> new CfDialect();
      case "scf" -> new ScfDialect();
      case "math" -> new MathDialect();
      case "index" -> new IndexDialect();
      case "complex" -> new ComplexDialect();
      case "ub" -> new UbDialect();
      case "affine" -> new AffineDialect();
      case "memref" -> new MemrefDialect();
      case "tensor" -> new TensorDialect();
      case "vector" -> new VectorDialect();
      case "linalg" -> new LinalgDialect();
      case "bufferization" -> new BufferizationDialect();
      case "gpu" -> new GpuDialect();
      case "llvm" -> new LlvmDialect();
      case "stablehlo" -> new StablehloDialect();
      case "chlo" -> new ChloDialect();
      case "sdy" -> new SdyDialect();
      case "tfl" -> new TflDialect();
      case "tf" -> new TfDialect();
      case "tf_type" -> new TfTypeDialect();
      case "tf_executor" -> new TfExecutorDialect();
      case "tf_device" -> new TfDeviceDialect();
      default -> null;
    };
  }

  private synchronized Map<String, Dialect> services() {
    if (provided == null) {
      try {
        provided = byNamespace(ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader()));
      } catch (ServiceConfigurationError | LinkageError broken) {
        throw new InputException(
            "class path", "cannot load a dialect: " + broken.getMessage(), broken);
      }
    }
    return provided;
  }

  private static Map<String, Dialect> byNamespace(Iterable<Dialect> dialects) {
    Map<String, Dialect> found = new TreeMap<>();
    for (Dialect dialect : dialects) {
      Dialect other = found.put(dialect.namespace(), dialect);
      if (other != null) {
        throw new InputException(
            "class path",
            "both %s and %s provide the dialect '%s'"
                .formatted(
                    other.getClass().getName(), dialect.getClass().getName(), dialect.namespace()));
      }
    }
    return found;
  }
}
