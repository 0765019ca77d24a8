package dev.settle.passes.builtin.tpu;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.passes.PassException;
import java.util.Optional;
import java.util.Set;

/** The attributes that say how an op is compiled and replicated, in their old and new spellings. */
final class CompileAttributes {
  static final String LEGACY_REPLICATION = "_tpu_replicate";
  static final String REPLICATION = "_replication_info";
  static final String DEVICE_TYPE = "_xla_compile_device_type";

  private static final Set<String> DEVICE_TYPES = Set.of("CPU", "GPU", "TPU", "");

  private CompileAttributes() {}

  /** Returns whether XLA compiles for a type of device. The empty type leaves it the choice. */
  static boolean isValidType(String type) {
    return DEVICE_TYPES.contains(type);
  }

  /** Renames an attribute, and returns whether the op had it. */
  static boolean rename(Op op, String from, String to) {
    Optional<Attribute> value = op.attributes().get(from);
    if (value.isPresent()) {
      op.setAttribute(to, value.get());
      op.removeAttribute(from);
    }
    return value.isPresent();
  }

  /** Refuses an op whose attributes in the new spelling do not make sense together. */
  static void requireValid(Op op) {
    Optional<String> replication = op.attributes().text(REPLICATION);
    Optional<String> type = op.attributes().text(DEVICE_TYPE);
    if (replication.isPresent() != type.isPresent()) {
      throw PassException.about(
          op,
          "is expected to have either both or none of '%s' and '%s' attributes."
              .formatted(REPLICATION, DEVICE_TYPE));
    }
    if (replication.filter(String::isEmpty).isPresent()) {
      throw PassException.about(op, "has an empty '" + REPLICATION + "' attribute.");
    }
    if (type.isPresent() && !isValidType(type.get())) {
      throw PassException.about(op, "has invalid '" + DEVICE_TYPE + "' value '" + type.get() + "'");
    }
  }
}
