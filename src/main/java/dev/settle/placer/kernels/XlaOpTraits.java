package dev.settle.placer.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What XLA's auto-clustering knows of an op, apart from its {@linkplain XlaKernels kernels}. */
public final class XlaOpTraits {
  /** What an op does to a resource, such as a variable. */
  public enum Access {
    NONE,
    READ,
    WRITE,
    READ_WRITE;

    /** Returns whether the op needs the resource's value. */
    public boolean reads() {
      return this == READ || this == READ_WRITE;
    }

    /** Returns whether the op changes the resource. */
    public boolean writes() {
      return this == WRITE || this == READ_WRITE;
    }
  }

  /** Why auto-clustering leaves an op out, even if XLA has a kernel for it. */
  public enum Denial {
    /** It checks a condition, and XLA would drop the check. */
    CHECK,
    /** XLA's version is less accurate. */
    INACCURATE,
    /** TensorFlow excludes it by name. */
    NAMED,
    /** It draws random numbers, and XLA would draw other ones. */
    RANDOM,
    /** XLA's version is slow. */
    SLOW,
    /** It works on a stack. */
    STACK,
    /** It works on a tensor array. */
    TENSOR_ARRAY
  }

  private static final XlaOpTraits NO_TRAITS = new XlaOpTraits();
  private static final Map<String, XlaOpTraits> TABLE = read();

  private List<String> constantInputs = List.of();
  private boolean isMetadata;
  private Access access = Access.NONE;
  private @Nullable Denial denial;

  private XlaOpTraits() {}

  /** Returns the traits of an op, such as {@code Reshape}. An unknown op has none. */
  public static XlaOpTraits of(String op) {
    return TABLE.getOrDefault(op, NO_TRAITS);
  }

  /** Returns the names of the inputs whose values XLA must know when it compiles the op. */
  public List<String> constantInputs() {
    return constantInputs;
  }

  /** Returns whether the op reads only the shapes of its inputs. */
  public boolean isMetadata() {
    return isMetadata;
  }

  /** Returns what the op itself does to a resource. The functions that it runs do not count. */
  public Access access() {
    return access;
  }

  /** Returns why the op is never clustered, if it is not. Of two reasons, it is the first. */
  public Optional<Denial> denial() {
    return Optional.ofNullable(denial);
  }

  private void add(String trait, String value) {
    String constant = value.toUpperCase(Locale.ROOT);
    switch (trait) {
      case "constant_input" ->
          constantInputs = Stream.concat(constantInputs.stream(), Stream.of(value)).toList();
      case "metadata" -> isMetadata = true;
      case "access" -> access = Access.valueOf(constant);
      case "deny" -> denial = Objects.requireNonNullElse(denial, Denial.valueOf(constant));
      default -> throw new IllegalStateException("unknown trait in xla-op-traits.tsv: " + trait);
    }
  }

  private static Map<String, XlaOpTraits> read() {
    String file = "/dev/settle/placer/xla-op-traits.tsv";
    Map<String, XlaOpTraits> table = new HashMap<>();
    try (InputStream in = Objects.requireNonNull(XlaOpTraits.class.getResourceAsStream(file))) {
      for (String row : new String(in.readAllBytes(), UTF_8).lines().skip(1).toList()) {
        String[] cells = row.split("\t", -1);
        table.computeIfAbsent(cells[0], op -> new XlaOpTraits()).add(cells[1], cells[2]);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return table;
  }
}
