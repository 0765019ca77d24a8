package dev.settle.placer.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.tensorflow.Node;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.tensorflow.proto.AttrValue;

/**
 * The kernels of TensorFlow's GPU build. The table stays as the sorted bytes of its file, and an
 * op's rows are found by bisection and parsed on first use: a model needs few of the 15,000.
 */
public final class KernelTable {
  /** The release of TensorFlow that the kernels come from. */
  public static final String TENSORFLOW_VERSION = "2.18.0";

  private static final String ANY_DEVICE = "DEFAULT";

  /** Loads the table on first use. */
  private static final class Standard {
    static final KernelTable INSTANCE = new KernelTable("kernels.tsv");
  }

  private final byte[] rows;
  private final Map<String, List<Kernel>> parsed = new ConcurrentHashMap<>();

  KernelTable(String file) {
    try (InputStream in = KernelTable.class.getResourceAsStream("/dev/settle/placer/" + file)) {
      rows = Objects.requireNonNull(in, file).readAllBytes();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Returns the table that ships with Settle. */
  public static KernelTable standard() {
    return Standard.INSTANCE;
  }

  /** Returns all kernels of an op, such as {@code MatMul}. An unknown op has none. */
  public List<Kernel> kernels(String op) {
    return parsed.computeIfAbsent(op, this::parse);
  }

  /** Returns the kernel that would run a node on a device of that type. */
  public Optional<Kernel> find(Node node, String deviceType) {
    return find(node.type(), node::attribute, deviceType);
  }

  Optional<Kernel> find(
      String op, Function<String, Optional<AttrValue>> attributes, String deviceType) {
    Optional<Kernel> own = best(op, attributes, deviceType);
    return own.isPresent() ? own : best(op, attributes, ANY_DEVICE);
  }

  /** Returns the device types that have a kernel of their own for an op with these attributes. */
  public List<String> deviceTypes(String op, Function<String, Optional<AttrValue>> attributes) {
    return kernels(op).stream()
        .filter(kernel -> kernel.accepts(attributes))
        .map(Kernel::deviceType)
        .distinct()
        .toList();
  }

  /** Returns whether an op has a kernel for that type, with whatever attributes. */
  boolean lists(String op, String deviceType) {
    for (Kernel kernel : kernels(op)) {
      if (kernel.deviceType().equals(deviceType) || kernel.deviceType().equals(ANY_DEVICE)) {
        return true;
      }
    }
    return false;
  }

  private Optional<Kernel> best(
      String op, Function<String, Optional<AttrValue>> attributes, String deviceType) {
    Kernel best = null;
    for (Kernel kernel : kernels(op)) {
      if (kernel.deviceType().equals(deviceType)
          && (best == null || kernel.priority() > best.priority())
          && kernel.accepts(attributes)) {
        best = kernel;
      }
    }
    return Optional.ofNullable(best);
  }

  private List<Kernel> parse(String op) {
    List<Kernel> kernels = new ArrayList<>();
    String key = op + '\t';
    int start = firstRowFrom(key);
    while (start < rows.length && !op.startsWith("#")) {
      int end = endOfRow(start);
      String row = new String(rows, start, end - start, UTF_8);
      if (!row.startsWith(key)) {
        break;
      }
      kernels.add(kernel(row.split("\t", -1)));
      start = end + 1;
    }
    return List.copyOf(kernels);
  }

  private int firstRowFrom(String key) {
    int low = 0;
    int high = rows.length;
    while (low < high) {
      int start = (low + high) >>> 1;
      while (start > low && rows[start - 1] != '\n') {
        start--;
      }
      if (row(start).compareTo(key) < 0) {
        low = endOfRow(start) + 1;
      } else {
        high = start;
      }
    }
    return low;
  }

  private String row(int start) {
    return new String(rows, start, endOfRow(start) - start, UTF_8);
  }

  private int endOfRow(int start) {
    int end = start;
    while (end < rows.length && rows[end] != '\n') {
      end++;
    }
    return end;
  }

  private static Kernel kernel(String[] cells) {
    Map<String, List<String>> constraints = new HashMap<>();
    for (String constraint : items(cells[4], ";")) {
      int equals = constraint.indexOf('=');
      constraints.put(
          constraint.substring(0, equals), items(constraint.substring(equals + 1), ","));
    }
    return new Kernel(
        cells[1], Integer.parseInt(cells[2]), cells[3], constraints, items(cells[5].strip(), ","));
  }

  private static List<String> items(String text, String separator) {
    return text.isEmpty() ? List.of() : List.of(text.split(separator, -1));
  }
}
