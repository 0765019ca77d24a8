package dev.settle.placer.fix;

import dev.settle.graph.InputException;
import dev.settle.lattice.device.DeviceName;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Moves requests from one job or device to another.
 *
 * <p>A request matches if it sets every field that {@code from} sets, to the same value. It loses
 * those fields and gains the ones that {@code to} sets. If {@code from} sets no field, the move
 * takes the nodes that have no request.
 */
public record Move(DeviceName from, DeviceName to) {
  private static final Pattern BARE_TYPE = Pattern.compile("(?i:cpu|gpu|tpu)|[A-Z][A-Z0-9_]*");
  private static final Pattern BARE_JOB = Pattern.compile("[a-zA-Z]\\w*");

  /**
   * Parses {@code OLD=NEW}. Each side is a device name such as {@code /job:ps/task:1}, a local name
   * such as {@code GPU:1}, a type such as {@code GPU}, or the name of a job. One side may be empty.
   *
   * @throws InputException if it is anything else
   */
  public static Move parse(String text) {
    String[] sides = text.split("=", -1);
    if (sides.length != 2) {
      throw refusal(
          text,
          "write OLD=NEW, as in ps=worker or GPU:1=GPU:0, or =GPU:1 for the nodes with no request");
    }
    Move move = new Move(side(sides[0].strip(), text), side(sides[1].strip(), text));
    if (move.takesUnrequested() && move.to.equals(DeviceName.ANY)) {
      throw refusal(text, "neither side names a job or device");
    }
    return move;
  }

  private static DeviceName side(String side, String text) {
    if (side.equals("*")) {
      return DeviceName.ANY;
    }
    if (BARE_TYPE.matcher(side).matches()) {
      return DeviceName.ANY.withType(side.toUpperCase(Locale.ROOT));
    }
    if (BARE_JOB.matcher(side).matches()) {
      return new DeviceName(side, null, null, null, null);
    }
    return DeviceName.parse(side)
        .or(() -> DeviceName.parse("/" + side))
        .or(() -> DeviceName.parse("/device:" + side))
        .orElseThrow(() -> refusal(text, "'" + side + "' is no job or device name"));
  }

  private static InputException refusal(String text, String problem) {
    return new InputException("--map " + text, problem);
  }

  boolean takesUnrequested() {
    return from.equals(DeviceName.ANY);
  }

  /** Returns where a request moves to, or nothing if it does not match. */
  Optional<DeviceName> apply(DeviceName request) {
    if (takesUnrequested() || !request.refines(from)) {
      return Optional.empty();
    }
    DeviceName rest =
        new DeviceName(
            unless(from.job(), request.job()),
            unless(from.replica(), request.replica()),
            unless(from.task(), request.task()),
            unless(from.type(), request.type()),
            unless(from.id(), request.id()));
    return Optional.of(rest.overlay(to));
  }

  private static <T> @Nullable T unless(@Nullable T matched, @Nullable T field) {
    return matched == null ? field : null;
  }

  @Override
  public String toString() {
    return from + "=" + to;
  }
}
