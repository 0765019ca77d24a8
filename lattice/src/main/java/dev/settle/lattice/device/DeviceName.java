package dev.settle.lattice.device;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A TensorFlow device name such as {@code /job:worker/replica:0/task:1/device:GPU:2}. Each of the
 * five fields may be unset (null), so a name can also be a request that many devices satisfy.
 *
 * @param job the name of the job
 * @param replica the replica's number
 * @param task the task's number
 * @param type the device type, such as {@code GPU}; case matters
 * @param id the device's number among those of its type in its task
 */
public record DeviceName(
    @Nullable String job,
    @Nullable Integer replica,
    @Nullable Integer task,
    @Nullable String type,
    @Nullable Integer id) {

  /** The name that sets no field, which every device satisfies. */
  public static final DeviceName ANY = new DeviceName(null, null, null, null, null);

  /** A field of a name, in the order in which merging compares them. */
  public enum Field {
    JOB,
    REPLICA,
    TASK,
    TYPE,
    ID
  }

  /** Parses a full name as TensorFlow does, or returns nothing if it is malformed. */
  public static Optional<DeviceName> parse(String text) {
    DeviceNameParser parser = new DeviceNameParser(text);
    return parser.readFullName() ? Optional.of(parser.name()) : Optional.empty();
  }

  /** Parses a local name, {@code TYPE:N}, or returns nothing if it is malformed. */
  public static Optional<DeviceName> parseLocal(String text) {
    DeviceNameParser parser = new DeviceNameParser(text);
    return parser.readLocalName() ? Optional.of(parser.name()) : Optional.empty();
  }

  /**
   * Parses a full or local name and ignores a failure, keeping the fields read before it. Some of
   * TensorFlow's passes do this: to them, {@code /device:CPU:zero} has the type {@code CPU}.
   */
  public static DeviceName parseLeniently(String text) {
    DeviceNameParser parser = new DeviceNameParser(text);
    if (!parser.readFullName()) {
      parser.readLocalName();
    }
    return parser.name();
  }

  /** Returns whether every field is set, so that the name denotes one device. */
  public boolean isFull() {
    return job != null && replica != null && task != null && type != null && id != null;
  }

  /** Returns this name with another type, or none. */
  public DeviceName withType(@Nullable String newType) {
    return new DeviceName(job, replica, task, newType, id);
  }

  /** Returns this name with another id, or none. */
  public DeviceName withId(@Nullable Integer newId) {
    return new DeviceName(job, replica, task, type, newId);
  }

  /** Returns the job, replica and task alone. */
  public DeviceName addressSpace() {
    return new DeviceName(job, replica, task, null, null);
  }

  /** Returns whether no field is set to different values in the two names. */
  public boolean isCompatibleWith(DeviceName other) {
    return firstClash(other).isEmpty();
  }

  /** Returns the first field that is set to different values in the two names. */
  public Optional<Field> firstClash(DeviceName other) {
    if (clash(job, other.job)) {
      return Optional.of(Field.JOB);
    }
    if (clash(replica, other.replica)) {
      return Optional.of(Field.REPLICA);
    }
    if (clash(task, other.task)) {
      return Optional.of(Field.TASK);
    }
    if (clash(type, other.type)) {
      return Optional.of(Field.TYPE);
    }
    return clash(id, other.id) ? Optional.of(Field.ID) : Optional.empty();
  }

  /** Returns whether every field that {@code general} sets has the same value in this name. */
  public boolean refines(DeviceName general) {
    return satisfies(job, general.job)
        && satisfies(replica, general.replica)
        && satisfies(task, general.task)
        && satisfies(type, general.type)
        && satisfies(id, general.id);
  }

  /** Returns this name with every field that {@code over} sets taken from there. */
  public DeviceName overlay(DeviceName over) {
    return new DeviceName(
        over.job != null ? over.job : job,
        over.replica != null ? over.replica : replica,
        over.task != null ? over.task : task,
        over.type != null ? over.type : type,
        over.id != null ? over.id : id);
  }

  /** Returns the union of the fields, or nothing if any field clashes. */
  public Optional<DeviceName> merge(DeviceName other) {
    return isCompatibleWith(other) ? Optional.of(overlay(other)) : Optional.empty();
  }

  /**
   * Merges as soft placement does. A clash of types unsets type and id, and a clash of ids unsets
   * the id. A clash of job, replica or task still gives nothing.
   */
  public Optional<DeviceName> softMerge(DeviceName other) {
    Optional<Field> clash = firstClash(other);
    if (clash.isEmpty()) {
      return Optional.of(overlay(other));
    }
    return switch (clash.get()) {
      case JOB, REPLICA, TASK -> Optional.empty();
      case TYPE -> Optional.of(overlay(other).addressSpace());
      case ID -> Optional.of(overlay(other).withId(null));
    };
  }

  // A record's own methods are slow until the JIT has inlined them, and these run for every node.
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof DeviceName that && refines(that) && that.refines(this));
  }

  @Override
  public int hashCode() {
    int space =
        31 * (31 * Objects.hashCode(job) + Objects.hashCode(replica)) + Objects.hashCode(task);
    return 8191 * space + 31 * Objects.hashCode(type) + Objects.hashCode(id);
  }

  private static boolean clash(@Nullable Object a, @Nullable Object b) {
    return a != null && b != null && !a.equals(b);
  }

  private static boolean satisfies(@Nullable Object value, @Nullable Object wanted) {
    return wanted == null || Objects.equals(value, wanted);
  }

  /** Returns the canonical form. A type with no id ends in {@code :*}; a lone id is left out. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    if (job != null) {
      text.append("/job:").append(job);
    }
    if (replica != null) {
      text.append("/replica:").append(replica);
    }
    if (task != null) {
      text.append("/task:").append(task);
    }
    if (type != null) {
      text.append("/device:").append(type).append(':').append(id == null ? "*" : id);
    }
    return text.toString();
  }
}
