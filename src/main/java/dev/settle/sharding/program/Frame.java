package dev.settle.sharding.program;

import dev.settle.sharding.program.DraftOp.Place;
import dev.settle.sharding.program.Template.Local;
import org.jspecify.annotations.Nullable;

/** One copy of a function while it is made: what stands for each local value of its template. */
final class Frame {
  final CallPath path;

  /** Whether the copy is part of a constant expression. */
  final boolean isConstant;

  /** Whether this is the function itself, as Shardy keeps it for the first call, and no clone. */
  final boolean isOriginal;

  /** By local number, the values that their users share. */
  final @Nullable DraftValue[] values;

  /** By local number, the parts of the {@link ConstantCopy} that is being made. */
  final @Nullable DraftValue[] copies;

  /** By the local number of its first result, where the copies of an op go. */
  final @Nullable Place[] places;

  Frame(CallPath path, boolean isConstant, boolean isOriginal) {
    this.path = path;
    this.isConstant = isConstant;
    this.isOriginal = isOriginal;
    this.values = new DraftValue[path.template().locals.size()];
    this.copies = new DraftValue[values.length];
    this.places = new Place[values.length];
  }

  Local local(int number) {
    return path.template().locals.get(number);
  }
}
