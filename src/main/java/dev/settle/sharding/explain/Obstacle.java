package dev.settle.sharding.explain;

import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.Source;
import dev.settle.sharding.source.ValueNames;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A place where propagation stops. It is put into words only when someone asks.
 *
 * @param at the dimension that did not get an axis
 * @param stopped the axis that it did not get
 * @param rival the axis that was in the way, for a conflict or an axis in use
 */
record Obstacle(
    Blocker.Kind kind,
    Dimension at,
    @Nullable OpInstance op,
    @Nullable Link stopped,
    @Nullable Link rival) {

  private static final String ITSELF = "it";

  /** Words this as the cause for {@code asked}, which is {@link #at} or lies behind it. */
  Blocker blocking(Dimension asked, Program program) {
    boolean blamesOp = op != null && op.kind() != OpInstance.Kind.RESULT && !blamesAnnotation();
    Source source =
        blamesOp
            ? ValueNames.source(Objects.requireNonNull(op))
            : ValueNames.source(program.row(blamedValue(program)));
    String target =
        asked.equals(at)
            ? ITSELF
            : dimensionOf(at.index(), ValueNames.described(program, at.value()));
    return new Blocker(
        kind,
        asked.index(),
        at.value(),
        Optional.ofNullable(op),
        Optional.ofNullable(stopped),
        sentence(program, target),
        source);
  }

  private boolean blamesAnnotation() {
    return kind == Blocker.Kind.CLOSED || kind == Blocker.Kind.BARRED_AXIS;
  }

  private int blamedValue(Program program) {
    return blamesAnnotation() ? program.annotationSource(at.value()) : at.value();
  }

  private String sentence(Program program, String target) {
    if (stopped == null) {
      return switch (kind) {
        case CLOSED -> tie(target) + annotation(program) + " keeps it whole";
        case NO_RULE -> noRule() + ", so no axis passes through to " + target;
        default ->
            "no annotation reaches "
                + target
                + (at.size(program) == 1 ? ", and its size is 1" : "");
      };
    }
    String axis = stopped.axis().toString();
    if (kind == Blocker.Kind.CUT_AT_END) {
      String cut = axis + " reached " + target + ", but was cut at the end: ";
      long size = at.size(program);
      return size % stopped.axis().size() == 0
          ? cut + "the entry function's signature takes no sub-axes"
          : cut + "its " + stopped.axis().size() + " devices do not divide the size, " + size;
    }
    String from = axis + " does not pass from " + stopped.valueName() + " to " + target + ": ";
    return from + cause(program, axis);
  }

  private static String tie(String target) {
    return target.equals(ITSELF) ? "" : "it is tied to " + target + ", and ";
  }

  private String cause(Program program, String axis) {
    return switch (kind) {
      case NO_RULE -> noRule();
      case BLOCKED_FACTOR -> opName() + " blocks propagation along this dimension";
      case CLOSED -> annotation(program) + " closes the dimension";
      case BARRED_AXIS -> annotation(program) + " lists " + axis + " as replicated or unreduced";
      case BARRIER -> opName() + " does not allow this direction";
      case CONFLICT -> "at " + opName() + " it conflicts with " + rivalAxis();
      case AXIS_IN_USE ->
          "dimension " + Objects.requireNonNull(rival).dimension() + " already has " + rivalAxis();
      case NOT_DIVISIBLE ->
          "it does not divide the part of the dimension that " + opName() + " keeps";
      case RESHAPE -> "after " + opName() + " a shard would not be one block of the dimension";
      case SPLIT_CONSTANT -> "each use of a constant has its own copy, and copies share nothing";
      case MANUAL_AXIS -> "it is manual in " + opName() + ", whose body sees one device's part";
      case OTHER_MESH -> "the values of " + opName() + " are on different meshes";
      case TOO_LATE -> "it arrived after Shardy's last visit to " + opName();
      case NO_ANNOTATION, CUT_AT_END -> throw new AssertionError(kind);
    };
  }

  private String noRule() {
    boolean reshards = ShardingRules.role(Objects.requireNonNull(op).op()) == ShardingRole.RESHARD;
    return opName() + (reshards ? " sets a sharding of its own" : " has no sharding rule");
  }

  private String rivalAxis() {
    Link link = Objects.requireNonNull(rival);
    return link.axis() + ", from the annotation of " + link.origin().valueName();
  }

  private String annotation(Program program) {
    int source = program.annotationSource(at.value());
    String text = program.annotation(at.value()).map(sharding -> sharding + " ").orElse("");
    return "the annotation " + text + "of " + ValueNames.described(program, source);
  }

  private String opName() {
    return ValueNames.of(Objects.requireNonNull(op));
  }

  private static String dimensionOf(int dimension, String value) {
    return "dimension " + dimension + " of " + value;
  }
}
